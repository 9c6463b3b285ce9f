"""What a table does by itself, and after how long: deal, pass, move for bots, run the clock."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from koloda.bots import searches
from koloda.engine.seeds import derive
from koloda.table import dealing, pace
from koloda.table.draft import Draft, Room
from koloda.table.kind import KindBot
from koloda.table.playing import is_out
from koloda.table.seating import DEFAULT_LEVEL
from koloda.table.state import Deal, State
from koloda.table.waiting import PASS, passes_unasked, settle, unbeaten

if TYPE_CHECKING:
    from koloda.engine.game import Game, View

_SWAP = "swap"
_LEAST_RUSH, _MOST_RUSH = 400, 5000  # moves stored and shown at a time, in a skip to the end
_MOST_SEARCHES = 8  # in one such stretch, since other tables' bots wait behind it
_MOST_FLIGHTS = 4
_TIMEOUTS_TO_STAND_IN = 2


@dataclass(frozen=True)
class Step:
    delay: float  # since the last move
    take: Callable[[Draft], None]
    clocked: int | None = None  # the seat whose time is running out
    by_bots: bool = False  # the table's own, which may search
    long: bool = False  # too long for the event loop


def next_step(state: State, game: "Game | None", room: Room) -> Step | None:
    deal = state.deal
    if deal is None or deal.outcome or not room.present or not room.ready:
        return None
    if game is None:
        silence = pace.SILENCE if dealing.yet_to_contribute(deal, room) else 0
        return Step(silence, dealing.deal_cards, long=deal.start is not None)
    assert game.turn is not None
    view, hand, tempo = game.view(game.turn), deal.hands[game.turn], pace.PACES[state.pace]
    if all_would_skip(deal, view):
        return Step(0, _rush, by_bots=True, long=True)
    if (swapper := _swapper(deal, game)) is not None:
        return Step(_landed(tempo, view) + tempo.brisk, partial(_swap, swapper))
    if _answers_in_the_pause(state, view):
        return Step(tempo.pause, _go_round, by_bots=True)
    if hand.forward != "off":
        return Step((_landed(tempo, view) + tempo.brisk) / 2, _bot_turn)
    if hand.by_bot:
        # Whether a bot had a choice of cards must not show, so only the game sets its tempo.
        moment = tempo.thought * _whim(game, deal.moves) if game.rules.skill else tempo.brisk
        return Step(_landed(tempo, view) + moment, _bot_turn, by_bots=hand.level is not None)
    return Step(state.clock, _time_out, game.turn) if state.clock and not deal.gentle else None


def must_tap(state: State, view: "View") -> bool:
    """Whether the table is waiting for the person whose view this is."""
    assert state.deal is not None
    if view.seat is None or view.seat != view.turn or not state.deal.in_play:
        return False
    hand = state.deal.hands[view.seat]
    return not (hand.by_bot or hand.forward != "off" or passes_unasked(state, hand, view))


def _landed(tempo: pace.Pace, view: "View") -> float:
    """The time to watch what the last move set flying, beyond its own card."""
    if view.move == 0:
        return tempo.flight * _MOST_FLIGHTS
    moved = sum(event.source is not None for event in view.events(view.move))
    return tempo.flight * min(_MOST_FLIGHTS, max(0, moved - 1))


def _chance(game: "Game", moves: int, purpose: str) -> int:
    return derive(game.seed, f"{purpose} {moves}")


def _whim(game: "Game", moves: int) -> float:
    """From 0.75 to 1.25, and the same however often it is asked during one move."""
    return 0.75 + _chance(game, moves, "whim") % 101 / 200


def all_would_skip(deal: Deal, view: "View") -> bool:
    if "end" not in [hand.forward for hand in deal.hands]:
        return False
    playing = [h for seat, h in enumerate(deal.hands) if not (h.by_bot or is_out(view, seat))]
    return all(hand.forward == "end" for hand in playing)


def _swapper(deal: Deal, game: "Game") -> int | None:
    for seat, hand in enumerate(deal.hands):
        if hand.by_bot and seat != game.turn and _SWAP in game.view(seat).legal_moves():
            return seat
    return None


def _answers_in_the_pause(state: State, view: "View") -> bool:
    """Bots that may pass share the pause, so that how long one takes tells nothing."""
    assert state.deal is not None and view.seat is not None
    hand = state.deal.hands[view.seat]
    return (hand.by_bot or passes_unasked(state, hand, view)) and PASS in view.legal_moves()


def _play(draft: Draft, seat: int, move: str) -> None:
    this_round = draft.game.round
    draft.play(seat, move)
    settle(draft, this_round)


def _swap(seat: int, draft: Draft) -> None:
    _play(draft, seat, _SWAP)


def _go_round(draft: Draft) -> None:
    game, this_round = draft.game, draft.game.round
    while game.round == this_round and (seat := game.turn) is not None:
        if not _answers_in_the_pause(draft.state, game.view(seat)):
            return
        if draft.deal.hands[seat].by_bot:
            _bot_turn(draft)
        else:
            _play(draft, seat, PASS)


def _bot_turn(draft: Draft) -> None:
    """One move; or all the cards of a lead, since cards led together land together."""
    game, this_round, seat = draft.game, draft.game.round, draft.game.turn
    assert seat is not None
    level, seed = draft.deal.hands[seat].level, _chance(game, draft.deal.moves, "bot")
    kind = level and draft.deal.gentle
    player = KindBot(seed) if kind else draft.haste.bot(level or DEFAULT_LEVEL, seed)
    view = game.view(seat)
    while True:
        _play(draft, seat, player.choose(view))
        if game.turn != seat or game.round != this_round or unbeaten(view := game.view(seat)):
            break
    while game.round == this_round and (move := player.interject(game.view(seat))):
        _play(draft, seat, move)


def _rush(draft: Draft) -> None:
    """The longer a game has gone on, the more at a time: Drunkard can last 100,000 tricks."""
    game, most = draft.game, min(_MOST_RUSH, max(_LEAST_RUSH, draft.deal.moves // 2))
    searched = 0
    while game.turn is not None and len(draft.made) < most and searched < _MOST_SEARCHES:
        if len(moves := game.legal_moves()) == 1:
            _play(draft, game.turn, moves[0])
        else:
            searched += searches(game.name, draft.deal.hands[game.turn].level or DEFAULT_LEVEL)
            _bot_turn(draft)
    rehearse(draft.deal, game)


def rehearse(deal: Deal, game: "Game") -> None:
    """A view catches up on many moves slowly, so have that done off the event loop."""
    people = [seat for seat, hand in enumerate(deal.hands) if hand.owner]
    for seat in (None, *people):
        game.view(seat).to_dict()


def _time_out(draft: Draft) -> None:
    assert draft.game.turn is not None
    hand = draft.deal.hands[draft.game.turn]
    _bot_turn(draft)
    hand.timeouts += 1
    hand.stand_in = hand.timeouts >= _TIMEOUTS_TO_STAND_IN
