"""A dataset's columns, and the rows of a game that has been played."""

import datetime
import json
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from koloda.engine.game import Game
from koloda.engine.interface import game_after, has_unseen_cards, is_whole, steps_of
from koloda.engine.result import Result
from koloda.engine.rules import Settings
from koloda.lab import workers
from koloda.lab.encoding import action_of, encoding_at, observe, rewards_of
from koloda.lab.extras import extra
from koloda.locales import Phrase

with extra("data"):
    import pyarrow as pa

ROWS = 8192  # in a batch


class Player(NamedTuple):
    name: str | None = None
    is_bot: bool | None = None


class Played(NamedTuple):
    game: Game
    result: Result | None
    player: Callable[[int, int], Player]  # by the seat and the move's number
    origin: str | None
    date: datetime.date | None = None


def schema_of(settings: Settings, **more: object) -> pa.Schema:
    own = encoding_at(settings)
    about = {
        "game": settings.rules.name,
        "players": settings.players,
        **more,
        "fields": {name: [field.start, field.stop] for name, field in own.fields.items()},
        "actions": own.actions,
    }
    columns = {
        "game": pa.int64(),
        "move": pa.int32(),
        "seat": pa.int8(),
        "player": pa.string(),
        "is_bot": pa.bool_(),
        "in_turn": pa.bool_(),
        "observation": pa.list_(pa.int8(), own.size),
        "mask": pa.list_(pa.bool_(), len(own.actions)),
        "action": pa.int16(),
        "result": pa.int8(),
        "origin": pa.string(),
        "date": pa.date32(),
    }
    return pa.schema(columns, metadata={"koloda": json.dumps(about)})


def batch_of(schema: pa.Schema, columns: Mapping[str, Any]) -> pa.RecordBatch:
    def array(field: pa.Field) -> pa.Array:
        values = columns[field.name]
        if pa.types.is_fixed_size_list(field.type):
            flat = pa.array(np.ravel(values), field.type.value_type)
            return pa.FixedSizeListArray.from_arrays(flat, type=field.type)
        return pa.array(values, field.type)

    return pa.record_batch([array(field) for field in schema], schema=schema)


def batches_of(schema: pa.Schema, games: Iterable[Played]) -> Iterator[pa.RecordBatch]:
    def all_rows() -> Iterator[tuple[object, ...]]:
        unseen = 0
        for number, played in enumerate(games):
            unseen += yield from _rows_of(number, played)
        if unseen:
            workers.announce(Phrase("lab.moves_left_out", left_out=unseen))

    rows = all_rows()
    while some := list(islice(rows, ROWS)):
        yield batch_of(schema, dict(zip(schema.names, zip(*some, strict=True), strict=True)))


def _rows_of(number: int, played: Played) -> Generator[tuple[object, ...], None, int]:
    """In the order of the columns. It gives the number of moves left out, of unseen hands."""
    game, unseen = game_after(played.game, 0), 0
    results = played.result and [int(reward) for reward in rewards_of(played.result)]
    for made, (seat, _, move) in enumerate(steps_of(played.game), 1):
        view, in_turn = game.view(seat), seat == game.turn
        game.play(move, seat)
        if has_unseen_cards(game) and not is_whole(view):
            unseen += 1
            continue
        observation, mask = observe(view)
        if not in_turn:  # an agent moves only in turn, so its mask would be empty
            mask[[action_of(view, legal) for legal in view.legal_moves()]] = 1
        who = (number, made, seat, *played.player(seat, made), in_turn)
        decision = (observation, mask.view(np.bool_), action_of(view, move))
        yield *who, *decision, results[seat] if results else None, played.origin, played.date
    return unseen
