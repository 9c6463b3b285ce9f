"""Simulations as the rows of one table, for a spreadsheet or a data frame."""

import csv
from collections.abc import Iterator, Sequence
from typing import TextIO

from koloda.lab.stats import ENDINGS, QUANTILES, Outcomes, Stats

Row = dict[str, object]


def rows_of(runs: Sequence[Stats], by: str) -> list[Row]:
    """A row for each run and each "seat", number of "trumps" or "length"."""
    return [_settings(run) | row for run in runs for row in _ROWS[by](run)]


def write_csv(runs: Sequence[Stats], by: str, stream: TextIO) -> None:
    if rows := rows_of(runs, by):
        writer = csv.DictWriter(stream, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows({name: _cell(name, value) for name, value in r.items()} for r in rows)


def _cell(name: str, value: object) -> object:
    if isinstance(value, float):
        return f"{value:.{4 if name == 'rounds_mean' else 8}f}"
    return str(value).lower() if isinstance(value, bool) else value


def _settings(run: Stats) -> Row:
    table = {"game": run.game, "players": run.players, "dealer": run.dealer}
    return {**table, **run.options, "bots": " ".join(run.bots), "seed": run.seed}


def _outcomes(outcomes: Outcomes) -> Row:
    row: Row = {"games": outcomes.games}
    for ending in ENDINGS:
        share = outcomes.share(ending)
        row[ending] = getattr(outcomes, ending)
        for name, value in (("share", share.value), ("low", share.low), ("high", share.high)):
            row[f"{ending}_{name}"] = float(value)
    return row


def _by_seat(run: Stats) -> Iterator[Row]:
    mean = run.lengths.mean
    lengths: Row = {"rounds_mean": mean and mean.value}
    lengths |= {f"rounds_{name}": run.lengths.quantile(part) for name, part in QUANTILES.items()}
    for seat, outcomes in enumerate(run.by_seat):
        yield {"seat": seat, "bot": run.bots[seat], **_outcomes(outcomes), **lengths}


def _by_trumps(run: Stats) -> Iterator[Row]:
    for trumps, outcomes in enumerate(run.by_trumps):
        if outcomes.games:
            yield {"trumps": trumps, **_outcomes(outcomes)}


def _by_length(run: Stats) -> Iterator[Row]:
    for rounds, games in run.lengths.counts.items():
        yield {"rounds": rounds, "games": games}


_ROWS = {"seat": _by_seat, "trumps": _by_trumps, "length": _by_length}
