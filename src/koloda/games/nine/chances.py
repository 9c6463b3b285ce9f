"""The fit of Nine's winning chances."""

from koloda.games.chances import CASUAL, Calibration, ChancesFit

FIT = ChancesFit(
    {
        (CASUAL, "first_out"): Calibration(1.05, -0.22),
        (CASUAL, "one_left"): Calibration(0.95, 0.0),
    },
    lambda view, to_the_end: str(view.options["ends"]),
)
