"""The fit of Podkidnoy's winning chances."""

from koloda.games.chances import Calibration, ChancesFit
from koloda.games.fool.chances import situation

FIT = ChancesFit(
    {
        ("podkidnoy-two", "two"): Calibration(1.16, -0.27),
        ("podkidnoy-two", "to the end"): Calibration(1.03, -0.3, 0.01),
        ("podkidnoy-house", "two"): Calibration(1.33, -0.33, 0.02),
        ("podkidnoy-house", "to the end"): Calibration(1.23, -0.21, 0.07),
        ("podkidnoy-many", "many"): Calibration(1.29, -0.43, 0.015),
        ("podkidnoy-teams", "teams"): Calibration(1.27, -0.17),
    },
    situation,
)
