"""A player's own mistakes as puzzles: which they are, and how good another try is."""

from dataclasses import dataclass
from typing import Literal

from koloda.bots.decision import Decision
from koloda.bots.scratch import scratch
from koloda.bots.solver.kernel import TABLE_BITS, UNKNOWN, WIN
from koloda.coach.chances import Estimate
from koloda.coach.habits import Mistake, Reviewed
from koloda.coach.judging import LARGE, WORK, decision_for
from koloda.coach.report import Review
from koloda.engine.game import Game, View
from koloda.engine.interface import action_for, game_after
from koloda.engine.parts import part
from koloda.moves import Move

Grade = Literal["best", "good", "played", "weaker", "unproved"]

_SOLVING = 3_000_000  # positions, for each of two moves
_WEIGHING = 6 * WORK
_AS_GOOD = 0.02  # of winning chances; playouts tell nothing finer


@dataclass(frozen=True)
class Retry:
    grade: Grade
    exact: bool = False  # by the solver


def mistakes_in(game: Game, review: Review, seat: int) -> Reviewed:
    """Those that the seat made on its own turn, where one other move was better."""
    habits, report, found = part(game.name, "habits"), review.seats[seat], []
    for note in report.notes:
        # Where `better` starts with the move itself, the fault was only to add nothing to it.
        if note.loss and note.best and note.better[0] != note.move:
            view = game_after(game, note.number - 1).view(seat)
            if view.turn == seat and note.best in view.legal_moves():
                habit = habits.habit_of(view, note.move, note.best) if habits else None
                moves = str(note.move), str(note.best)
                found.append(Mistake(note.number, *moves, round(note.loss, 4), habit))
    return Reviewed(game.name, report.decisions, found)


def judge_retry(view: View, tried: Move, played: Move, best: Move) -> Retry:
    """Against the review's own two moves, so that the two never disagree. All must be legal."""
    if tried in (best, played):
        return Retry("best" if tried == best else "played")
    decision = decision_for(view)
    own, old, coachs = (action_for(view, move) for move in (tried, played, best))
    if decision.is_provable:
        return _by_the_solver(decision, own, coachs)
    all_three = Estimate(decision, {own, old, coachs}, _WEIGHING)
    if all_three.gap(own, coachs) >= LARGE:  # a review would confirm so large a mark too
        all_three = Estimate(decision, {own, old, coachs}, _WEIGHING, thorough=True)
    gap, old_gap = all_three.gap(own, coachs), all_three.gap(old, coachs)
    # Noise may excuse a gap, but not one that is nearer to the mistake's than to none.
    excused = not all_three.loss(own, coachs) and gap < old_gap / 2
    return Retry("good" if gap < _AS_GOOD or excused else "weaker")


def _by_the_solver(decision: Decision, own: int, coachs: int) -> Retry:
    solver = scratch.solver(TABLE_BITS)
    value = decision.solve(solver, [own], _SOLVING)[own]
    wanted = WIN if value in (WIN, UNKNOWN) else decision.solve(solver, [coachs], _SOLVING)[coachs]
    if UNKNOWN in (value, wanted):
        return Retry("unproved")
    return Retry("good" if value >= wanted else "weaker", exact=True)
