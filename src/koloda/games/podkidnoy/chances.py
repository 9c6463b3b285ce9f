"""The fit of Podkidnoy's winning chances."""

from koloda.games.chances import CASUAL, Calibration, ChancesFit
from koloda.games.fool.chances import situation

FIT = ChancesFit(
    {
        ("podkidnoy-two", "two"): Calibration(1.38, -0.31),
        ("podkidnoy-two", "to the end"): Calibration(1.01, -0.43, 0.035),
        ("podkidnoy-many", "many"): Calibration(1.15, -0.39, 0.015),
        ("podkidnoy-many", "teams"): Calibration(1.39, -0.19, 0.01),
        (CASUAL, "two"): Calibration(0.98, -0.19, 0.025),
        (CASUAL, "many"): Calibration(0.8, 0.14, 0.005),
    },
    situation,
)
