"""Start a game: from a shuffle, from a given deck, or from a position."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from koloda.cards import read_cards
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game
from koloda.engine.origin import Origin
from koloda.engine.position import read_hands, read_list, read_position
from koloda.engine.rules import Rules, read_players, read_settings
from koloda.engine.seeds import read_seed
from koloda.engine.unseen.entries import has_unseen
from koloda.engine.unseen.game import PartlySeenGame
from koloda.engine.unseen.opening import Sketch
from koloda.engine.unseen.sketching import fill_deck, fill_position, read_shown
from koloda.errors import KolodaError, quoted, suggestion, whole_number
from koloda.games import rules


def new(
    game: str,
    players: int | None = None,
    *,
    seed: int | None = None,
    deck: str | Iterable[str] | None = None,
    dealer: int | None = None,
    **options: object,
) -> Game:
    """Deal a game. `deck` gives the cards top first; without it they are shuffled by `seed`."""
    if has_unseen(deck):
        return _from_some_of_a_deck(rules(game), players, seed, deck, dealer, options)
    cards = None if deck is None else read_cards(deck)
    return Game(
        Origin(read_settings(rules(game), players, dealer, options, cards), read_seed(seed), cards)
    )


def _from_some_of_a_deck(
    chosen: Rules, players: Any, seed: Any, deck: Any, dealer: Any, options: dict[str, object]
) -> Game:
    leader, shown = options.pop("leader", None), options.pop("shown", None)
    cards, unseen = fill_deck(chosen, players, deck, options)
    settings = read_settings(chosen, players, dealer, options, cards)
    first = None if leader is None else whole_number("leader", leader, 0, settings.players - 1)
    origin = Origin(settings, read_seed(seed), cards)
    return PartlySeenGame(Sketch(origin, unseen, first, read_shown(shown, settings.players)))


def setup(
    game: str,
    hands: Iterable[str | Iterable[str]],
    *,
    players: int | None = None,
    seed: int | None = None,
    dealer: int | None = None,
    **given: Any,
) -> Game:
    """Start between bouts, tricks or turns. Cards that are not given are out of play.

    `given` holds the rest of the position, such as `pack`, `trump` and `leader`, and the options.
    With `?` for a card that was not seen, the whole deck is in play: see docs/records.md.
    """
    chosen = rules(game)
    adapter = adapter_of(chosen)
    held = read_list("hands", hands)
    partly = has_unseen(held) or any(has_unseen(given.get(place)) for place in adapter.places)
    shown, unseen = given.pop("shown", None) if partly else None, 0
    read_players(chosen, len(held))
    if players is not None and read_players(chosen, players) != len(held):
        raise KolodaError("error.position.players", players=players, hands=len(held))
    known = [*adapter.setup_keys, *(option.name for option in chosen.options)]
    if strange := [key for key in given if key not in known]:
        hint = suggestion(strange[0], known)
        raise KolodaError("error.option", game=chosen, option=quoted(strange[0]), hint=hint)
    keys = [key for key in given if key in adapter.setup_keys]
    placed = {key: value for key in keys if (value := given.pop(key)) is not None}
    if partly:
        cards, unseen = fill_position(chosen, held, placed, given)
    position = read_position(cards if partly else read_hands(held), placed)
    if dealer is None and adapter.piles and position.leader is not None:
        dealer = (position.leader - 1) % len(held)  # the dealer's left always flips first
    settings = read_settings(chosen, len(held), dealer, given, position.cards, dealt=False)
    if partly:
        leader = position.leader
        position = replace(position, unseen=unseen, leader=leader if adapter.piles else None)
        position = replace(adapter.check_position(position, settings), leader=None)
        origin = Origin(settings, read_seed(seed), position=position)
        return PartlySeenGame(Sketch(origin, unseen, leader, read_shown(shown, len(held))))
    position = adapter.check_position(position, settings)
    return Game(Origin(settings, read_seed(seed), position=position))
