"""A seat's winning chances, by playouts on deals that fit its view. A draw counts half."""

import hashlib
import math
from dataclasses import dataclass
from statistics import stdev

from koloda.bots.question import Question, mask_of_actions
from koloda.engine.game import View
from koloda.engine.interface import sight_of

_BATCHES = 12  # their spread gives the error of a difference
_SURE = 3.1  # standard errors: Student's t for that many batches, at one chance in 200
_LEAST_LOSS = 0.02  # the playouts' model of the players is no finer than this
NEVER_CERTAIN = 0.005  # only the solver says 0 or 1


@dataclass(frozen=True)
class Calibration:
    """From the odds that playouts give to those seen between strong players."""

    slope: float = 1.0
    shift: float = 0.0
    upsets: float = 0.0  # games that go against even playouts that all agree

    def __call__(self, share: float) -> float:
        share = _uncertain(share)
        foreseen = 1 / (1 + math.exp(-self.slope * math.log(share / (1 - share)) - self.shift))
        return _uncertain(self.upsets + (1 - 2 * self.upsets) * foreseen)


def _uncertain(chances: float) -> float:
    return min(1 - NEVER_CERTAIN, max(NEVER_CERTAIN, chances))


# By who plays the playouts, and the situation. A net learnt against weaker players too, so its own
# opinion is hopeful. `benchmarks/coach.py fit` finds these.
CALIBRATIONS = {
    ("podkidnoy-two", "two"): Calibration(1.38, -0.31),
    ("podkidnoy-two", "to the end"): Calibration(1.01, -0.43, 0.035),
    ("podkidnoy-many", "many"): Calibration(1.15, -0.39, 0.015),
    ("podkidnoy-many", "teams"): Calibration(1.39, -0.19, 0.01),
    ("podkidnoy by thumb", "two"): Calibration(0.98, -0.19, 0.025),
    ("podkidnoy by thumb", "many"): Calibration(0.8, 0.14, 0.005),
    ("prostoy", "two"): Calibration(1.34, -0.4),
    ("prostoy", "to the end"): Calibration(1.15, -0.64, 0.085),
    ("prostoy", "many"): Calibration(1.03, -0.26),
    ("nine by thumb", "first_out"): Calibration(1.05, -0.22),
    ("nine by thumb", "one_left"): Calibration(0.95, 0.0),
}


def _situation(question: Question) -> str:
    view = question.view
    if not view.rules.has_fool:
        return str(view.options["ends"])
    if question.net and question.plays_to_the_end:
        return "to the end"
    return "teams" if view.options.get("teams") else "two" if view.players == 2 else "many"


def seed_of(view: View, purpose: str) -> int:
    """From the view alone, so that the cards hidden from it cannot sway the answer."""
    sight = sight_of(view)
    seen = (purpose, view.seat, view.move, sight.hand, sight.table, sight.discard, view.counts)
    return int.from_bytes(hashlib.sha256(repr(seen).encode()).digest())


class Estimate:
    """Some moves, each played out on the same deals."""

    def __init__(self, question: Question, actions: set[int], work: int) -> None:
        self.model = (question.net or f"{question.view.rules.name} by thumb", _situation(question))
        if question.net:
            playouts = question.net_playouts(question.net, thumb_share=0)
        else:
            playouts = question.thumb_playouts()
        trial = playouts.trial
        trial.actions = mask_of_actions(actions)
        self._batches: list[dict[int, float]] = []
        for _ in range(_BATCHES):
            guesses, points = trial.guesses, {action: trial.points[action] for action in actions}
            question.run(playouts, work // _BATCHES + 1)
            made = trial.guesses - guesses
            self._batches.append({a: (trial.points[a] - points[a]) / made for a in actions})
        self.shares = {action: trial.points[action] / trial.guesses for action in actions}

    def chances(self, action: int) -> float:
        return CALIBRATIONS.get(self.model, Calibration())(self.shares[action])

    def loss(self, action: int, better: int) -> float:
        """What `action` gives away against `better`; nothing, if chance could explain the gap."""
        gaps = [batch[better] - batch[action] for batch in self._batches]
        noise = _SURE * stdev(gaps) / math.sqrt(len(gaps))
        loss = self.chances(better) - self.chances(action)
        beyond_noise = self.shares[better] - self.shares[action] > noise
        return loss if beyond_noise and loss >= _LEAST_LOSS else 0.0
