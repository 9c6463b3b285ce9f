"""How good a move is, by what its player can see."""

from dataclasses import dataclass

from koloda.bots.decision import Decision
from koloda.bots.master import MasterBot
from koloda.bots.search.world import WAIT
from koloda.bots.solver.kernel import UNKNOWN, WIN, Solver
from koloda.cards import bits_of
from koloda.coach.chances import Estimate, seed_of
from koloda.engine.game import View
from koloda.engine.interface import action_for

WORK = 400_000  # to choose a move, and as much again to weigh each of two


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
    actions = {action, rival}
    both = Estimate(decision, actions, work * len(actions))
    if loss := both.loss(action, rival):
        return Verdict(rival, both.chances(rival), loss)
    return Verdict(action, both.chances(action))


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
