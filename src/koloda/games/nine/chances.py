"""The fit of Nine's winning chances."""

from koloda.games.chances import Calibration, ChancesFit

FIT = ChancesFit(
    {
        ("nine", "first_out"): Calibration(1.1, -0.04),
        ("nine", "one_left"): Calibration(1.07, -0.09),
    },
    lambda view, to_the_end: str(view.options["ends"]),
)
