"""A seat's winning chances, by playouts on deals that fit its view. A draw counts half."""

import hashlib
import math
from statistics import stdev

from koloda.bots.decision import Decision, mask_of_actions
from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.games.chances import CASUAL, Calibration, chances_fit

_BATCHES = 12  # their spread gives the error of a difference
_SURE = 3.1  # standard errors: Student's t for that many batches, at one chance in 200
_LEAST_LOSS = 0.02  # the playouts' model of the players is no finer than this


def seed_of(view: View, purpose: str) -> int:
    """From the view alone, so that the cards hidden from it cannot sway the answer."""
    sight = sight_of(view)
    seen = (purpose, view.seat, view.move, sight.hand, sight.table, sight.discard, view.counts)
    return int.from_bytes(hashlib.sha256(repr(seen).encode()).digest())


class Estimate:
    """Some moves, each played out on the same deals."""

    def __init__(self, decision: Decision, actions: set[int], work: int) -> None:
        fit = chances_fit(decision.view.rules)
        to_the_end = bool(decision.net) and decision.plays_to_the_end
        self.model = (decision.net or CASUAL, fit.situation(decision.view, to_the_end))
        self._calibration = fit.calibrations.get(self.model, Calibration())
        if decision.net:
            playouts = decision.net_playouts(decision.net, casual_share=0)
        else:
            playouts = decision.casual_playouts()
        tally = playouts.tally
        tally.actions = mask_of_actions(actions)
        self._batches: list[dict[int, float]] = []
        for _ in range(_BATCHES):
            guesses, points = tally.guesses, {action: tally.points[action] for action in actions}
            decision.run(playouts, work // _BATCHES + 1)
            made = tally.guesses - guesses
            self._batches.append({a: (tally.points[a] - points[a]) / made for a in actions})
        self.shares = {action: tally.points[action] / tally.guesses for action in actions}

    def chances(self, action: int) -> float:
        return self._calibration(self.shares[action])

    def loss(self, action: int, better: int) -> float:
        """What `action` gives away against `better`; nothing, if chance could explain the gap."""
        gaps = [batch[better] - batch[action] for batch in self._batches]
        noise = _SURE * stdev(gaps) / math.sqrt(len(gaps))
        loss = self.chances(better) - self.chances(action)
        beyond_noise = self.shares[better] - self.shares[action] > noise
        return loss if beyond_noise and loss >= _LEAST_LOSS else 0.0
