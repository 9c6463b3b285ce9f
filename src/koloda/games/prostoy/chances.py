"""The fit of Prostoy's winning chances."""

from koloda.games.chances import Calibration, ChancesFit
from koloda.games.fool.chances import situation

FIT = ChancesFit(
    {
        ("prostoy", "two"): Calibration(1.57, -0.38, 0.095),
        ("prostoy", "to the end"): Calibration(0.87, -0.43, 0.025),
        ("prostoy", "many"): Calibration(0.99, -0.19),
    },
    situation,
)
