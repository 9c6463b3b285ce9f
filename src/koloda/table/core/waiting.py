"""People do not wait to be asked as the engine's players do, so their moves wait instead.

What may wait comes from a seat's view: its `early_moves`, and its answers to later cards.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.cards import Card
from koloda.errors import IllegalMoveError
from koloda.games.table import no_room, offered, table_play
from koloda.moves import Move
from koloda.table.core.draft import Draft
from koloda.table.errors import Refusal
from koloda.table.state import Moves, Pass, SeatProgress, State, Waiting
from koloda.turns import needless_move

if TYPE_CHECKING:
    from koloda.engine.game import View

PASS = "pass"


def passes_unasked(strict: bool, own: SeatProgress, view: "View") -> bool:
    """Whether the table will pass for this seat, as things stand."""
    return PASS in offered(view) if own.passed else not strict and needless_move(view) == PASS


def offer(draft: Draft, seat: int, moves: Sequence[Move], on: Card | None) -> None:
    """Play each move, or leave it waiting. A refusal spoils the draft, so none of them lands."""
    this_round = draft.game.round
    for at, move in enumerate(moves):
        ended = draft.game.round != this_round or draft.game.turn is None
        if at and move == PASS and (ended or PASS not in offered(draft.game.view(seat))):
            continue  # the cards before it left nothing to pass on
        if ended:  # never tried: that would tell what the seat has just drawn
            raise Refusal("illegal", no_room(move))
        _offer(draft, seat, move, on)
    _play_what_waits(draft, this_round)


def _offer(draft: Draft, seat: int, move: Move, on: Card | None) -> None:
    view, own, game = draft.game.view(seat), draft.progress.seats[seat], table_play(draft.deal.game)
    others = tuple([held for held in own.waiting if held.move != move])
    if on and move.word == "lay" and (cards := game.to_answer(view)) and on != next(iter(cards)):
        _check_answer(view, Card(move), on, cards)
        others = tuple(held for held in others if held.on != on)
        draft.set_progress(seat, waiting=(*others, Waiting(str(move), str(on), seat)))
        return
    legal = move in view.legal_moves()
    if not legal and move not in view.early_moves():
        raise Refusal("illegal", view.refusal(move) or no_room(move))
    if not legal and move != PASS:
        others += (Waiting(str(move), None, game.target(view)),)
    passed = _standing_pass(view) if move == PASS else None
    if (others, passed) != (own.waiting, own.passed):
        draft.set_progress(seat, waiting=others, passed=passed)
    if legal:
        _play(draft, seat, move)


def _check_answer(view: "View", card: Card, on: Card, cards: dict[str, list[str]]) -> None:
    if on not in cards:
        raise Refusal("illegal", "answered", card=on)
    if card not in view.hand:
        raise Refusal("illegal", IllegalMoveError("illegal.not_held", card=card))
    if card not in cards[on]:
        raise Refusal("illegal", table_play(view.rules.name).why_no_answer(card, on))


def _play(draft: Draft, seat: int, move: str) -> None:
    draft.play(seat, move)
    if move == PASS and draft.lobby.strict:
        draft.set_progress(seat, passed=None)


def play(draft: Draft, seat: int, move: str) -> None:
    """A move of the table's own, and the waiting moves that it lets through."""
    this_round = draft.game.round
    draft.play(seat, move)
    _play_what_waits(draft, this_round)


def replay(draft: Draft, moves: Moves) -> list[int]:
    """Moves that were made on another draft of this state. Number those that had not waited."""
    numbers = []
    while len(draft.made) < len(moves):
        numbers.append(draft.progress.moves + 1)
        play(draft, *moves[len(draft.made)])
    return numbers


def withdraw(draft: Draft, seat: int, moves: Sequence[str]) -> None:
    own = draft.progress.seats[seat]
    kept = tuple(held for held in own.waiting if moves and held.move not in moves)
    draft.set_progress(
        seat, waiting=kept, passed=own.passed if moves and PASS not in moves else None
    )


def whose_changed(before: State, after: State) -> set[str | None]:
    """Those who may be shown a change that only left moves waiting."""
    seats = after.deal.seats if after.deal else ()
    changes = zip(seats, before.progress.seats, after.progress.seats, strict=False)
    return {seat.owner for seat, old, new in changes if old != new}


def _play_what_waits(draft: Draft, this_round: int) -> None:
    """Play what has become legal, and hand back what no longer can."""
    while ready := [
        (seat, move)
        for seat, own in enumerate(draft.progress.seats)
        if (own.waiting or own.passed) and (move := _review(draft, seat, this_round))
    ]:
        seat, move = ready[0]
        waiting = draft.progress.seats[seat].waiting
        draft.set_progress(seat, waiting=tuple(held for held in waiting if held.move != move))
        _play(draft, seat, move)


def _review(draft: Draft, seat: int, this_round: int) -> str | None:
    """Drop what has lapsed for a seat, and give its first move that can be played now."""
    view, own, strict = draft.game.view(seat), draft.progress.seats[seat], draft.lobby.strict
    goes_on = view.round == this_round and view.turn is not None
    kept = tuple(held for held in own.waiting if goes_on and _may_still_wait(held, view))
    if lapsed := [held.move for held in own.waiting if held not in kept]:
        draft.returned.setdefault(seat, []).extend(lapsed)
    stands = own.passed and goes_on and _still_stands(own.passed, view, strict)
    draft.set_progress(seat, waiting=kept, passed=own.passed if stands else None)

    legal = view.legal_moves()
    for held in kept:
        oldest = next(iter(table_play(draft.deal.game).to_answer(view)), None)
        if held.move in legal and held.on in (None, oldest):
            return held.move
    # Unless all must tap, it waits for the pause: a quick pass would show a card held back.
    return PASS if strict and stands and PASS in legal else None


def _may_still_wait(held: Waiting, view: "View") -> bool:
    game = table_play(view.rules.name)
    if held.against != game.target(view):
        return False
    return held.move in (game.to_answer(view).get(held.on, ()) if held.on else offered(view))


def _standing_pass(view: "View") -> Pass | None:
    invitation = table_play(view.rules.name).invitation(view)
    return invitation and Pass(tuple(str(move) for move in offered(view) if move.card), *invitation)


def _still_stands(said: Pass, view: "View", strict: bool) -> bool:
    now = _standing_pass(view)
    if now is None or now.stage != said.stage:
        return False
    # In strict play the hand must not matter, or a pass that stood would tell of it.
    return now.invited == said.invited if strict else set(now.declined) <= set(said.declined)
