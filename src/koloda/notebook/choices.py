"""The ways in which a report can be broken down."""

from collections.abc import Sequence

from koloda.errors import KolodaError, quoted, suggestion
from koloda.games import rules
from koloda.lab.counting import has_trumps
from koloda.lab.stats import Stats
from koloda.lab.sweeps import Sweep


def read_by(by: object, choices: Sequence[str]) -> str:
    """The first, unless told."""
    if by is not None and by not in choices:
        raise KolodaError(
            "lab.error.value", name="by", value=quoted(by), hint=suggestion(by, choices)
        )
    return str(by or choices[0])


def as_sweep(report: Stats | Sweep) -> Sweep:
    """A single run is a sweep over nothing."""
    return report if isinstance(report, Sweep) else Sweep((), (report,), finished=report.finished)


def read_panel(found: Sweep, by: object) -> str:
    panel = read_by(by, ("seat", "trumps", "length"))
    if panel == "trumps" and found.runs and not has_trumps(game := rules(found.runs[0].game)):
        raise KolodaError("lab.error.no_trumps", game=game)
    return panel
