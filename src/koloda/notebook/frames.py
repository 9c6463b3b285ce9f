"""Reports as pandas's data frames."""

from dataclasses import fields
from typing import Any

from koloda.coach.report import Review
from koloda.lab.arena.standings import Standings
from koloda.lab.extras import extra
from koloda.lab.intervals import Estimate
from koloda.lab.stats import Stats
from koloda.lab.sweeps import Sweep
from koloda.notebook.choices import as_sweep, read_by, read_panel
from koloda.terminal.reports.csv_rows import Row, rows_of

with extra("data"):
    import pandas as pd


def frame(report: Stats | Sweep | Standings | Review, by: object) -> pd.DataFrame:
    if isinstance(report, Standings):
        parts = report.bots if read_by(by, ("pairing", "bot")) == "bot" else report.pairings
        return pd.DataFrame(map(_flat, parts))
    if isinstance(report, Review):
        rows = report.to_dict()["seats" if read_by(by, ("move", "seat")) == "seat" else "notes"]
        return pd.DataFrame([{k: v for k, v in r.items() if not isinstance(v, list)} for r in rows])
    found = as_sweep(report)
    return pd.DataFrame(rows_of(found.runs, read_panel(found, by)))


def _flat(part: Any) -> Row:
    """An estimate takes three columns."""
    row: Row = {}
    for name, value in ((field.name, getattr(part, field.name)) for field in fields(part)):
        if isinstance(value, Estimate):
            row |= {name: value.value, f"{name}_low": value.low, f"{name}_high": value.high}
        else:
            row[name] = value
    return row
