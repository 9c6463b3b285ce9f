"""The first bot that looks ahead."""

import math
from collections.abc import Sequence

from koloda.bots.decision import Decision, mask_of_actions
from koloda.bots.scratch import scratch
from koloda.bots.search.world import WAIT
from koloda.bots.simple import CasualBot
from koloda.bots.solver.kernel import LOSS, UNKNOWN, WIN, Solver
from koloda.cards import bits_of
from koloda.engine.game import View
from koloda.engine.interface import move_for
from koloda.games.bots import bot_settings
from koloda.moves import Move

SOLVER_BITS = 19
_NOISE = 0.3  # in the difference of two playouts: a rule of thumb yields only to more than this
BLUNDER = 0.06  # in winning chances


class ExpertBot(CasualBot):
    """Counts cards, tries its moves on deals that fit, and plays a two-handed ending exactly."""

    level = "expert"
    _SOLVING = 5  # times the work, for an ending: the answer there is worth more

    def __init__(self, seed: int, work: int | None = None, seconds: float | None = None) -> None:
        super().__init__(seed)
        self._work = work
        self._seconds = seconds

    def interject(self, view: View) -> Move | None:
        if free := super().interject(view):
            return free
        if view.seat == view.turn or not view.legal_moves():
            return None
        action = self._decide(view)
        return None if action == WAIT else move_for(view, action)

    def _think(self, view: View, moves: Sequence[Move]) -> Move:
        sound = super()._think(view, moves)
        if view.seat != view.turn or sound.word in bot_settings(view.rules).free_moves:
            return sound
        return move_for(view, self._decide(view))

    def _usual_work(self, view: View) -> int:
        return bot_settings(view.rules).expert_work

    def _decide(self, view: View) -> int:
        work = self._work or self._usual_work(view)
        decision = Decision(view, self._random.getrandbits(256), work, self._seconds)
        if decision.is_provable:
            self._solve(decision)
        if decision.actions.bit_count() == 1:
            return decision.actions.bit_length() - 1
        return self._search(decision)

    def _solve(self, decision: Decision) -> None:
        """Keep only the best actions, or at least drop those proved to lose."""
        solver = scratch.solver(SOLVER_BITS)
        nodes = decision.work * self._SOLVING // 2
        values = decision.solve(solver, bits_of(decision.actions), nodes)
        value = max(values.values())
        if value != WIN and UNKNOWN in values.values():
            decision.actions = mask_of_actions(a for a in values if values[a] != LOSS)
            return
        decision.actions = mask_of_actions(a for a in values if values[a] == value)
        self._among_equals(decision, solver, value)

    def _among_equals(self, decision: Decision, solver: Solver, value: int) -> None:
        """Any of them will do, so it plays the natural one if it can."""
        natural = decision.actions & 1 << decision.casual_action()
        decision.actions = natural or decision.actions & -decision.actions

    def _search(self, decision: Decision) -> int:
        """The worse half of the moves is dropped after each equal share of the work."""
        if decision.net:
            decision.actions = _sensible(decision.opinions(decision.net))
        playouts, natural = decision.casual_playouts(), decision.casual_action()
        tally = playouts.tally

        def merit(action: int) -> float:
            head_start = _NOISE * math.sqrt(tally.guesses) if action == natural else 0
            return float(tally.points[action]) + head_start

        stages = (decision.actions.bit_count() - 1).bit_length()
        for _ in range(stages):
            decision.run(playouts, decision.work // stages + 1)
            ranked = sorted(bits_of(tally.actions), key=merit, reverse=True)
            tally.actions = mask_of_actions(ranked[: (len(ranked) + 1) // 2])
        return tally.actions.bit_length() - 1


def _sensible(opinions: dict[int, float]) -> int:
    """So few playouts would now and then choose a plain blunder, such as an early trump lead."""
    best = max(opinions.values())
    return mask_of_actions(action for action in opinions if opinions[action] >= best - BLUNDER)
