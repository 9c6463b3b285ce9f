"""How good a move is, by what its player can see."""

from dataclasses import dataclass

from koloda.bots.decision import Decision
from koloda.bots.master import MasterBot
from koloda.bots.search.world import WAIT
from koloda.bots.solver.kernel import LOSS, UNKNOWN, WIN, Solver
from koloda.cards import bits_of
from koloda.coach.accuracy import Stake
from koloda.coach.chances import Estimate, seed_of
from koloda.engine.game import View
from koloda.engine.interface import action_for

WORK = 400_000  # to choose a move, and as much again to weigh each of two
GLANCE = 4  # times less work, where no mark depends on it
LARGE = 0.1  # a loss that is shown only once it is confirmed
_CONFIRMING = 4  # times the work
_SOLVING_A_RIVAL = 5_000  # positions, for a move that only adds to what was at stake


@dataclass(frozen=True)
class Verdict:
    best: int  # the action judged, unless another is surely better
    chances: float  # after the best
    loss: float = 0.0
    exact: bool = False


def decision_for(view: View) -> Decision:
    return Decision(view, seed_of(view, "chances"), WORK)


def masters_choice(view: View, work: int = WORK) -> int:
    master = MasterBot(seed_of(view, "choice"), work)
    move = master.choose(view) if view.seat == view.turn else master.interject(view)
    return WAIT if move is None else action_for(view, move)


def estimate(decision: Decision, action: int, work: int = WORK) -> Verdict:
    """The chances after an action, with no thought of others."""
    return Verdict(action, Estimate(decision, {action}, work).chances(action))


def judge(decision: Decision, action: int, work: int = WORK) -> Verdict:
    """Master names a rival on deals of its own, so that its luck there counts for nothing here."""
    rival = masters_choice(decision.view, work)
    if rival == action:
        return estimate(decision, action, work // 2)
    verdict = _compare(Estimate(decision, {action, rival}, 2 * work), action, rival)
    if verdict.loss < LARGE:
        return verdict
    again = Estimate(decision, {action, rival}, 2 * work * _CONFIRMING, thorough=True)
    return min(verdict, _compare(again, action, rival), key=lambda found: found.loss)


def _compare(both: Estimate, action: int, rival: int) -> Verdict:
    loss = both.loss(action, rival)
    best = rival if loss else action
    return Verdict(best, both.chances(best), loss)


def estimated_stake(decision: Decision, action: int, verdict: Verdict, work: int) -> Stake:
    """Each move gets only a glance, since their errors cancel out over a game."""
    actions = set(bits_of(decision.actions))
    every = Estimate(decision, actions, work // GLANCE, batches=1)
    return Stake.of(verdict.loss, [every.gap(other, verdict.best) for other in actions - {action}])


def proved_stake(decision: Decision, solver: Solver, action: int, verdict: Verdict) -> Stake:
    best = round(2 * verdict.chances - 1)
    if best == LOSS:
        return Stake()
    values = [
        best if other == verdict.best else decision.solve(solver, [other], _SOLVING_A_RIVAL)[other]
        for other in bits_of(decision.actions & ~(1 << action))
    ]
    return Stake.of(verdict.loss, [(best - value) / 2 for value in values if value != UNKNOWN])


def prove(decision: Decision, solver: Solver, nodes: int, action: int) -> Verdict | None:
    """By the solver alone; None if it cannot value the action within so many positions."""
    last_node = solver.nodes + nodes
    own = decision.solve(solver, [action], nodes)[action]
    if own == UNKNOWN:
        return None
    values = {action: own}
    if own != WIN:
        natural = decision.casual_action()  # of equal moves, the easiest to learn from
        others = sorted(bits_of(decision.actions & ~(1 << action)), key=lambda a: a != natural)
        values |= decision.solve(solver, others, last_node - solver.nodes)
    best = max(values, key=values.__getitem__)
    exact = values[best] == WIN or UNKNOWN not in values.values()
    return Verdict(best, (1 + values[best]) / 2, (values[best] - own) / 2, exact)
