"""How the share of playouts that a seat wins becomes its winning chances."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from koloda.engine.parts import part
from koloda.engine.rules import Rules

if TYPE_CHECKING:
    from koloda.engine.game import View

NEVER_CERTAIN = 0.005  # only the solver says 0 or 1
CASUAL = "casual"  # who plays the playouts where no net does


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


@dataclass(frozen=True)
class ChancesFit:
    """A game's own is `chances.FIT`. Where it has no calibration, the share is taken as it is."""

    # By who plays the playouts and by situation. `benchmarks/coach.py fit` finds them.
    calibrations: Mapping[tuple[str, str], Calibration] = field(default_factory=dict)
    # Its name, from the view and from whether a net's playouts go on to a result.
    situation: Callable[["View", bool], str] = lambda view, to_the_end: "any"


def chances_fit(rules: Rules) -> ChancesFit:
    own = part(rules.name, "chances")
    fit: ChancesFit = own.FIT if own else ChancesFit()
    return fit
