"""The decisions of games between bots."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from koloda.engine.game import Game
from koloda.engine.origin import Origin
from koloda.engine.rules import Settings
from koloda.lab.batch.rows import seed_of_deal, table_seed
from koloda.lab.batch.transcript import Transcriber
from koloda.lab.dataset.columns import ROWS, Played, Player, batch_of, batches_of, schema_of
from koloda.lab.extras import extra
from koloda.lab.lineup import Lineup

with extra("data"):
    import pyarrow as pa


def from_bots(settings: Settings, games: int, lineup: Lineup, seed: int) -> pa.RecordBatchReader:
    table = {"dealer": settings.dealer, "options": dict(settings.options)}
    schema = schema_of(settings, **table, bots=lineup.names, seed=seed)
    if lineup.is_compiled(settings.rules):
        source = Transcriber(settings, games, lineup.casual_seats(settings.rules), seed)
        batches = _transcribed(schema, source, lineup.names, seed)
    else:
        lineup.prepare(settings.rules)
        batches = batches_of(schema, _played(settings, games, lineup, seed))
    return pa.RecordBatchReader.from_batches(schema, batches)


def _transcribed(
    schema: pa.Schema, source: Transcriber, names: Sequence[str], seed: int
) -> Iterator[pa.RecordBatch]:
    seed_of = partial(seed_of_deal, table_seed(seed))
    while count := len((moves := source.take(ROWS)).masks):
        deals, which = np.unique(moves.numbers["game"], return_inverse=True)
        always = np.ones(count, np.bool_)
        columns = {
            **moves.numbers,
            "player": pa.array(names).take(moves.numbers["seat"]),
            "is_bot": always,
            "in_turn": always,
            "observation": moves.observations,
            "mask": moves.masks,
            "origin": pa.array([hex(seed_of(deal)) for deal in deals.tolist()]).take(which),
            "date": pa.nulls(count, pa.date32()),
        }
        yield batch_of(schema, columns)


def _played(settings: Settings, games: int, lineup: Lineup, seed: int) -> Iterator[Played]:
    players = [Player(name, True) for name in lineup.names]
    for number in range(games):
        game = Game(Origin(settings, seed_of_deal(table_seed(seed), number)))
        lineup.play(game, seed, number)
        yield Played(game, game.result, lambda seat, _: players[seat], hex(game.seed))
