"""The strongest bot."""

from dataclasses import dataclass

from koloda.bots.decision import BOUTS, Decision, Playouts, mask_of_actions
from koloda.bots.expert import SOLVER_BITS, ExpertBot
from koloda.bots.net.card_odds import has_hoarded
from koloda.bots.scratch import scratch
from koloda.bots.search.playouts import Tally
from koloda.bots.solver.kernel import WIN, Solver
from koloda.bots.solver.moves import list_choices, set_traps, value_after
from koloda.cards import bits_of
from koloda.engine.game import View
from koloda.engine.jit import kernel_for
from koloda.engine.layout import blank
from koloda.engine.rules import Rules
from koloda.games.bots import bot_settings
from koloda.games.fool.bots import MIDDLE_PACK
from koloda.start import new

_TRIES_AT_A_TRAP = 200
# Hundredths of the playouts in which the opponents play as casual: no one model is trusted.
_CASUAL_SHARE, _CASUAL_SHARE_IF_HOARDED = 50, 15


@dataclass(frozen=True)
class _Plan:
    """How master weighs the net's opinion against playouts."""

    opinion: int  # playouts that it counts for
    shortlists: tuple[tuple[int, float], ...]  # for each stage, how many moves and how far behind


_EARLY = _Plan(30, ((4, 0.08), (3, 0.056), (2, 0.04), (2, 0.027)))
# Near the ending one card decides the game, which the net often fails to see.
_LATE = _Plan(15, ((12, 1.0), (8, 0.2), (5, 0.12), (3, 0.07), (2, 0.04)))


class MasterBot(ExpertBot):
    """Plays by a net with search on top, and sets traps in an ending that it cannot win."""

    level = "master"

    def _usual_work(self, view: View) -> int:
        return bot_settings(view.rules).master_work(view)

    def _among_equals(self, decision: Decision, solver: Solver, value: int) -> None:
        if value == WIN or decision.actions.bit_count() == 1:
            super()._among_equals(decision, solver, value)
            return
        traps = _traps(decision, solver, value)
        decision.run(traps, decision.work // 2 + 1)
        decision.actions = 1 << max(bits_of(decision.actions), key=traps.tally.points.__getitem__)

    def _search(self, decision: Decision) -> int:
        """The net picks out the likely moves, and playouts decide between those that are close."""
        if decision.net is None:
            return super()._search(decision)
        casual_share = _CASUAL_SHARE_IF_HOARDED if has_hoarded(decision.view) else _CASUAL_SHARE
        further = decision.view.players == 2 and decision.root.pack <= MIDDLE_PACK
        playouts = decision.net_playouts(decision.net, casual_share, BOUTS + further)
        plan = _LATE if decision.plays_to_the_end else _EARLY
        tally, opinion = playouts.tally, decision.opinions(decision.net)

        def merit(action: int) -> float:
            points = float(tally.points[action]) + plan.opinion * opinion[action]
            return points / (tally.guesses + plan.opinion)

        for most, margin in plan.shortlists:
            ranked = sorted(bits_of(tally.actions), key=merit, reverse=True)[:most]
            close = (action for action in ranked if merit(action) >= merit(ranked[0]) - margin)
            tally.actions = mask_of_actions(close)
            if tally.actions.bit_count() == 1:
                break
            decision.run(playouts, decision.work // len(plan.shortlists) + 1)
        return max(bits_of(tally.actions), key=merit)


def _traps(decision: Decision, solver: Solver, value: int) -> Playouts:
    tally = blank(Tally)
    tally.actions, tally.most_guesses = decision.actions, _TRIES_AT_A_TRAP
    worlds = (decision.root, decision.world, decision.sight)
    return Playouts(set_traps, tally, (solver, *worlds, value))


def compile_all(rules: Rules, master: bool) -> None:
    game = new(rules.name, seed=0)
    decision = Decision(game.view(game.turn), 0, 1)
    searches = [decision.casual_playouts()]
    if bot_settings(rules).solver:
        solver = scratch.solver(SOLVER_BITS)
        kernel_for(list_choices, rules.name, decision.world)
        kernel_for(value_after, rules.name, solver, decision.world, 0, 0)
        if master:
            searches.append(_traps(decision, solver, 0))
    if decision.net:
        decision.opinions(decision.net)
    if master and decision.net:
        searches.append(decision.net_playouts(decision.net, 0))
    for playouts in searches:
        kernel_for(playouts.kernel, rules.name, playouts.tally, *playouts.records)
