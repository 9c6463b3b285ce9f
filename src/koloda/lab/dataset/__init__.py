"""A row for each decision of many games, as Arrow batches. docs/datasets.md is the manual."""

import os
from collections.abc import Iterable

from koloda.engine.game import Game
from koloda.engine.rules import read_settings
from koloda.errors import KolodaError, whole_number
from koloda.games import rules
from koloda.lab.dataset.recorded import from_records
from koloda.lab.dataset.simulated import from_bots
from koloda.lab.extras import extra
from koloda.lab.lineup import read_bots
from koloda.lab.simulation import MOST_GAMES, short_seed

with extra("data"):
    import pyarrow as pa

__all__ = ["decisions"]

Record = Game | str | os.PathLike[str]
USUAL_GAMES = 1000


def decisions(
    game: str,
    games: int | None = None,
    players: int | None = None,
    *,
    bots: object = None,
    seed: int | None = None,
    records: Record | Iterable[Record] | None = None,
    dealer: int | None = None,
    **options: object,
) -> pa.RecordBatchReader:
    """Of `games` games between `bots`, which are as for `simulate`; or else of `records`.

    Each record is a `Game`, a file or a folder of files. Rows are made as they are read.
    """
    chosen = rules(game)
    if records is not None:
        for name, value in {"games": games, "bots": bots, "seed": seed, "dealer": dealer}.items():
            if value is not None:
                raise KolodaError("lab.error.records_and", name=name)
        return from_records(chosen, records, players, options)
    settings = read_settings(chosen, players, dealer, options)
    games = whole_number("games", USUAL_GAMES if games is None else games, 1, MOST_GAMES)
    seated = read_bots("random" if bots is None else bots, settings.players)
    return from_bots(settings, games, seated, short_seed(seed))
