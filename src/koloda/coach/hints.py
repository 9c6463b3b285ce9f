"""The best move, with its winning chances and a reason."""

from dataclasses import dataclass
from statistics import fmean, mode
from typing import Any

from koloda.bots.decision import Decision
from koloda.bots.scratch import scratch
from koloda.bots.search.world import WAIT
from koloda.bots.solver.kernel import TABLE_BITS
from koloda.coach.judging import (
    GLANCE,
    WORK,
    Verdict,
    decision_for,
    estimate,
    masters_choice,
    prove,
)
from koloda.coach.reasons import reason_for
from koloda.engine.game import View
from koloda.engine.interface import is_whole, move_for
from koloda.errors import KolodaError
from koloda.locales import Phrase
from koloda.moves import Move

_SOLVING = 1_000_000  # positions
_DISCARDS = 9


@dataclass(frozen=True)
class Hint:
    move: Move
    then: tuple[Move, ...]  # the cards that go with it, and in Prostoy the "done" after them
    chances: float  # a draw counts half
    exact: bool  # proved by the solver
    reason: Phrase | None

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "move": str(self.move),
            "then": [str(move) for move in self.then],
            "chances": round(self.chances, 3),
            "exact": self.exact,
            "reason": self.reason and self.reason.say(lang),
        }


def hint(view: View) -> Hint:
    """For the seat to move. It follows from the view alone, and is the same each time."""
    if not isinstance(view, View):
        raise KolodaError("error.coach.not_a_view")
    if not view.rules.skill:
        raise KolodaError("error.coach.chance", game=view.rules)
    if view.turn is None:
        raise KolodaError("illegal.over")
    if view.seat != view.turn:
        raise KolodaError("error.coach.not_your_turn")
    if not is_whole(view):
        return _over_discards(view)
    verdict = _best(view)
    move = move_for(view, verdict.best)
    then = moves_with(view, move, verdict.exact)
    return Hint(move, then, verdict.chances, verdict.exact, reason_for(view, move, then))


def _over_discards(view: View) -> Hint:
    """Where a record leaves the discard unseen: the advice that suits most ways it could be."""
    hints = [hint(view.sample(seed).view(view.seat)) for seed in range(_DISCARDS)]
    move = mode(one.move for one in hints)
    then = mode(one.then for one in hints if one.move == move)
    return Hint(move, then, fmean(one.chances for one in hints), False, None)


def _best(view: View) -> Verdict:
    """Master chooses even in an ending, since in a lost one it knows which move is a trap."""
    action, decision = masters_choice(view), decision_for(view)
    return _proof(decision, action) or estimate(decision, action)


def _proof(decision: Decision, action: int) -> Verdict | None:
    if not decision.is_provable:
        return None
    return prove(decision, scratch.solver(TABLE_BITS), _SOLVING, action)


def moves_with(view: View, move: Move, exact: bool, work: int = WORK) -> tuple[Move, ...]:
    """What the seat should do next, before anyone answers. `exact` keeps a proved result.

    Until someone else moves or the round ends, any deal that fits looks the same.
    """
    game, seat, more = view.sample(0), view.seat, []
    game.play(move, seat)
    while move.card and game.round == view.round and (later := game.view(seat)).legal_moves():
        action, decision = masters_choice(later, work // GLANCE), decision_for(later)
        if exact and decision.actions != 1 << action and (proof := _proof(decision, action)):
            action = proof.best
        if action == WAIT:
            break
        move = move_for(later, action)
        if move.word not in ("lay", "done"):
            break
        game.play(move, seat)
        more.append(move)
    return tuple(more)
