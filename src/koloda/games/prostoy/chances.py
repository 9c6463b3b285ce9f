"""The fit of Prostoy's winning chances."""

from koloda.games.chances import Calibration, ChancesFit
from koloda.games.fool.chances import situation

FIT = ChancesFit(
    {
        ("prostoy", "two"): Calibration(1.34, -0.4),
        ("prostoy", "to the end"): Calibration(1.15, -0.64, 0.085),
        ("prostoy", "many"): Calibration(1.03, -0.26),
    },
    situation,
)
