"""A record, told from the deal to its last move."""

from collections.abc import Iterable, Sequence
from typing import Any

from koloda import bot_moves
from koloda.cards import Card, spell
from koloda.engine.events import Event
from koloda.engine.game import Game
from koloda.games.terminal import terminal_style
from koloda.table.names import all_apart
from koloda.terminal.console.screen import Screen
from koloda.terminal.local.saves import NOTE
from koloda.terminal.local.seats import LONGEST_NAME, names_of, noted_seats
from koloda.terminal.render.hand import show_hand
from koloda.terminal.render.house_rules import unusual_rules
from koloda.terminal.render.narration import narrate
from koloda.terminal.render.table import show_table


def _events(game: Game, seat: int | None) -> tuple[Event, ...]:
    return game.events() if seat is None else game.view(seat).events()


def report(game: Game, seat: int | None) -> dict[str, Any]:
    """With a seat, nothing that it could not know."""
    result = game.result
    return {
        "game": game.name,
        "players": game.players,
        "dealer": game.dealer,
        "options": game.options,
        "moves": [{"seat": mover, "move": str(move)} for mover, move in game.moves],
        "events": [event.to_dict() for event in _events(game, seat)],
        "hands": [[c and str(c) for c in hand] for hand in game.hands] if seat is None else None,
        "view": game.view(seat).to_dict(),
        "result": result and result.to_dict(),
    }


def show(screen: Screen, game: Game, seat: int | None) -> None:
    view, names = game.view(seat), names_in(game, screen, seat)
    screen.heading(game.rules.title(screen.lang))
    if chosen := unusual_rules(game.rules, game.players, game.options, screen.lang):
        screen.line(chosen, indent=2)
    key = "terminal.dealer.you" if game.dealer == seat else "terminal.dealer"
    screen.line(screen.words(key, name=names[game.dealer]), indent=2)

    style = terminal_style(game.rules)
    hands: list[list[Card]] = [[] for _ in names]
    for chapter in _chapters(_events(game, seat), style.opens_round):
        shown = [hand if seat in (None, own) else [] for own, hand in enumerate(hands)]
        _show_hands(screen, names, map(sorted, shown) if style.sorts_replayed_hands else shown)
        narrate(
            screen,
            game.rules,
            chapter,
            names,
            seat,
            bots=bot_moves.read(game.notes.get(bot_moves.NOTE)),
        )
        for event in chapter:
            _move_cards(hands, event)

    show_table(screen, view, names, [()] * game.players)
    if seat is None:
        _show_hands(screen, names, game.hands)
    else:
        show_hand(screen, view, choosing=False)
    screen.line()
    headline = view.headline(screen.lang, names)
    gave_up = game.notes.get("gave_up")
    if game.result is None and type(gave_up) is int and 0 <= gave_up < game.players:
        headline = screen.words("terminal.replay.gave_up", name=names[gave_up])
    elif game.result is None:
        headline = screen.words("terminal.replay.unfinished", turn=headline)
    screen.line(headline, "bold")


def names_in(game: Game, screen: Screen, you: int | None) -> list[str]:
    if NOTE in game.notes:
        return names_of(noted_seats(game), screen.lang, you)
    noted = game.notes.get("names")  # as a server's records have them
    if isinstance(noted, list) and len(noted) == game.players:
        return all_apart(str(name)[:LONGEST_NAME] for name in noted)
    return [screen.words("seat", seat=seat) for seat in range(game.players)]


def _chapters(events: Sequence[Event], opens_round: str | None) -> list[list[Event]]:
    """The deal, then each round; or the deal and the play, where no event opens a round."""
    chapters: list[list[Event]] = [[]]
    for event in events:
        if event.kind == opens_round or (event.move > 0 and len(chapters) == 1):
            chapters.append([])
        chapters[-1].append(event)
    return chapters


def _move_cards(hands: list[list[Card]], event: Event) -> None:
    seen = [card for card in event.cards if card]
    if isinstance(event.source, int):
        hands[event.source] = [card for card in hands[event.source] if card not in seen]
    if isinstance(event.target, int):
        hands[event.target] += seen


def _show_hands(screen: Screen, names: Sequence[str], hands: Iterable[Sequence[Card]]) -> None:
    rows = [
        (screen.text(f"  {name}", "dim"), spell(hand, screen.lang))
        for name, hand in zip(names, hands, strict=True)
        if hand
    ]
    if rows:
        screen.line()
        screen.grid(rows)
        screen.line()
