"""The level between rules of thumb and a search."""

import math

from koloda.bots.decision import Decision, mask_of_actions
from koloda.bots.expert import BLUNDER, ExpertBot
from koloda.bots.search.world import World
from koloda.cards import bits_of
from koloda.engine.game import View
from koloda.games.bots import bot_settings

_FORGOTTEN = 0.3  # of the cards that are out of sight
_OVERLOOKED = 0.9  # in log-odds: a better move that gains less than this may be missed
_LEAST_ODDS = 1e-6


class SkilledBot(ExpertBot):
    """Plays by rules of thumb, unless it notices a better move. It forgets cards, and misjudges.

    So its move is either casual's or the one that looks best to it, and never a random one.
    """

    level = "skilled"

    def _usual_work(self, view: View) -> int:
        return bot_settings(view.rules).expert_work // 8

    def _solve(self, decision: Decision) -> None:
        """It works out no ending."""

    def _search(self, decision: Decision) -> int:
        if decision.net is None:
            return super()._search(decision)
        opinions, habit = decision.opinions(decision.net), decision.casual_action()
        # However much it has forgotten, it does not leave its habit for a plain blunder.
        least = opinions[habit] - BLUNDER
        decision.actions = mask_of_actions(a for a in opinions if opinions[a] > least)
        self._forget(decision.root)
        opinions = decision.opinions(decision.net)
        best = max(opinions, key=opinions.__getitem__)
        gain = _log_odds(opinions[best]) - _log_odds(opinions[habit])
        return best if gain > self._random.random() * _OVERLOOKED else habit

    def _forget(self, world: World) -> None:
        """Of the cards that were discarded or picked up, some seem never to have been seen."""
        in_sight = world.table | 1 << world.trump_card if world.pack else world.table
        for card in bits_of(world.exposed & ~in_sight):
            if self._random.random() < _FORGOTTEN:
                world.exposed &= ~(1 << card)
                world.discard &= ~(1 << card)


def _log_odds(chances: float) -> float:
    return math.log((chances + _LEAST_ODDS) / (1 - chances + _LEAST_ODDS))
