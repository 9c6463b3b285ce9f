"""People do not wait in line as the engine's attackers do, so their moves wait instead.

What may wait comes from a seat's view: its `early_moves`, and the `covers` of each attack card.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from koloda.cards import Card
from koloda.errors import IllegalMoveError
from koloda.moves import Move
from koloda.table.draft import Draft
from koloda.table.refusals import Refusal
from koloda.table.state import Hand, Pass, State, Waiting

if TYPE_CHECKING:
    from koloda.engine.game import View

PASS = "pass"


def offered(view: "View") -> list[Move]:
    """What a seat may play now, or leave waiting."""
    return view.legal_moves() + view.early_moves()


def unbeaten(view: "View") -> dict[str, list[str]]:
    """The attack cards still to answer, oldest first, each with this seat's cards that beat it."""
    if "defender" not in (table := view.table) or table["defender"] != view.seat:
        return {}
    open_pairs = [pair for pair in table["pairs"] if not (pair["cover"] or pair["given_up"])]
    return {pair["attack"]: pair["covers"] for pair in open_pairs}


def passes_unasked(state: State, hand: Hand, view: "View") -> bool:
    """Whether the table will pass for this seat, as things stand."""
    if state.strict and hand.passed is None:
        return False
    moves = offered(view)
    return PASS in moves and (hand.passed is not None or moves == [PASS])


def offer(draft: Draft, seat: int, moves: Sequence[Move], on: Card | None) -> None:
    """Play each move, or leave it waiting. A refusal spoils the draft, so none of them lands."""
    game, this_round = draft.game, draft.game.round
    for at, move in enumerate(moves):
        ended = game.round != this_round or game.turn is None
        if at and move == PASS and (ended or PASS not in offered(game.view(seat))):
            continue  # the cards before it left nothing to pass on
        if ended:  # never tried: that would tell what the seat has just drawn
            raise Refusal("illegal", "no_room", move=move)
        _offer(draft, seat, move, on)
    settle(draft, this_round)


def _offer(draft: Draft, seat: int, move: Move, on: Card | None) -> None:
    view, hand = draft.game.view(seat), draft.deal.hands[seat]
    if on and move.word == "lay" and (attacks := unbeaten(view)) and on != next(iter(attacks)):
        _check_cover(view, move, on, attacks)
        others = [held for held in hand.waiting if held.move != move and held.on != on]
        hand.waiting = [*others, Waiting(str(move), str(on), seat)]
        return
    if move not in offered(view):
        raise Refusal("illegal", view.refusal(move) or "no_room", move=move)
    hand.waiting = [held for held in hand.waiting if held.move != move]
    hand.passed = _standing_pass(view) if move == PASS else None
    if move in view.legal_moves():
        _play(draft, seat, move)
    elif move != PASS:
        hand.waiting.append(Waiting(str(move), None, view.table["defender"]))


def _check_cover(view: "View", move: Move, on: Card, attacks: dict[str, list[str]]) -> None:
    if on not in attacks:
        raise Refusal("illegal", "answered", card=on)
    if move.card not in view.hand:
        raise Refusal("illegal", IllegalMoveError("illegal.not_held", card=move.card))
    if move not in attacks[on]:
        why = IllegalMoveError("illegal.fool.does_not_beat", card=move.card, attack=on)
        raise Refusal("illegal", why)


def _play(draft: Draft, seat: int, move: str) -> None:
    draft.play(seat, move)
    if move == PASS and draft.state.strict:
        draft.deal.hands[seat].passed = None


def withdraw(hand: Hand, moves: Sequence[str] | None) -> None:
    hand.waiting = [held for held in hand.waiting if moves and held.move not in moves]
    if not moves or PASS in moves:
        hand.passed = None


def settle(draft: Draft, this_round: int) -> None:
    """Play what has become legal, and hand back what no longer can."""
    while True:
        due = [_review(draft, seat, this_round) for seat in range(draft.game.players)]
        ready = [(seat, move) for seat, move in enumerate(due) if move]
        if not ready:
            return
        seat, move = ready[0]
        hand = draft.deal.hands[seat]
        hand.waiting = [held for held in hand.waiting if held.move != move]
        _play(draft, seat, move)


def _review(draft: Draft, seat: int, this_round: int) -> str | None:
    """Drop what has lapsed for a seat, and give its first move that can be played now."""
    hand = draft.deal.hands[seat]
    if not hand.waiting and not hand.passed:
        return None
    view, strict = draft.game.view(seat), draft.state.strict
    same_bout = view.round == this_round and view.turn is not None
    kept = [held for held in hand.waiting if same_bout and _may_still_wait(held, view)]
    if lapsed := [held.move for held in hand.waiting if held not in kept]:
        draft.returned.setdefault(seat, []).extend(lapsed)
    hand.waiting = kept
    if hand.passed and not (same_bout and _still_stands(hand.passed, view, strict)):
        hand.passed = None

    legal, oldest = view.legal_moves(), next(iter(unbeaten(view)), None)
    for held in kept:
        if held.move in legal and held.on in (None, oldest):
            return held.move
    # Unless all must tap, it waits for the pause: a quick pass would show a card held back.
    return PASS if strict and hand.passed and PASS in legal else None


def _may_still_wait(held: Waiting, view: "View") -> bool:
    if held.defender != view.table["defender"]:
        return False
    return held.move in (unbeaten(view).get(held.on, ()) if held.on else offered(view))


def _standing_pass(view: "View") -> Pass | None:
    table: dict[str, Any] = view.table
    if "defender" not in table:
        return None
    cards = [pair[side] for pair in table["pairs"] for side in ("attack", "cover")]
    return Pass(
        declined=[str(move) for move in offered(view) if move.card],
        ranks=sorted({Card(card).rank for card in cards if card}),
        defender=table["defender"],
        taken=view.phase == "add",
    )


def _still_stands(said: Pass, view: "View", strict: bool) -> bool:
    now = _standing_pass(view)
    if now is None or (now.defender, now.taken) != (said.defender, said.taken):
        return False
    # In strict play the hand must not matter, or a pass that stood would tell of it.
    return now.ranks == said.ranks if strict else set(now.declined) <= set(said.declined)
