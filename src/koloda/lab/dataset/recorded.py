"""The decisions of games that were recorded."""

import datetime
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from koloda import bot_moves
from koloda.engine.game import Game
from koloda.engine.interface import settings_of
from koloda.engine.result import Result
from koloda.engine.rules import Rules, read_players
from koloda.errors import KolodaError, RecordError, quoted
from koloda.lab import workers
from koloda.lab.dataset.columns import Played, Player, batches_of, schema_of
from koloda.lab.encoding import encoding_at
from koloda.lab.extras import extra
from koloda.locales import Phrase
from koloda.records import load
from koloda.score import conceded

with extra("data"):
    import pyarrow as pa

_NESTED_NOTES = ("terminal", "forfeit")  # a save's and the arena's; a table's are at the top


def from_records(
    rules: Rules, records: object, players: object, options: Mapping[str, object]
) -> pa.RecordBatchReader:
    """The first that is of this game, with these players and options, sets the shapes."""
    seats = None if players is None else read_players(rules, players)
    wanted = {
        rules.option(name).name: rules.option(name).read(value)
        for name, value in options.items()
        if value is not None
    }

    def fitting() -> Iterator[Played]:
        shapes, kept, left_out = None, 0, 0
        for game, origin in _games(records):
            own = encoding_at(settings_of(game))
            asked_for = game.rules is rules and seats in (None, game.players)
            if asked_for and wanted.items() <= game.options.items() and shapes in (None, own):
                shapes, kept = own, kept + 1
                yield _played(game, origin)
            else:
                left_out += 1
        if not kept:
            raise KolodaError("lab.error.no_records", game=rules, others=left_out)
        if left_out:
            workers.announce(Phrase("lab.records_left_out", left_out=left_out, kept=kept))

    games = fitting()
    first = next(games)
    schema = schema_of(settings_of(first.game))
    return pa.RecordBatchReader.from_batches(schema, batches_of(schema, chain([first], games)))


def _games(records: object) -> Iterator[tuple[Game, str | None]]:
    several = isinstance(records, Iterable) and not isinstance(records, str | bytes)
    for record in records if several else [records]:  # type: ignore[attr-defined]
        if isinstance(record, Game):
            deal = record.notes.get("deal")
            yield record, deal if isinstance(deal, str) else None
        elif isinstance(record, str | os.PathLike):
            yield from ((_read(path), _storable(str(path))) for path in _files(Path(record)))
        else:
            raise KolodaError("lab.error.record", value=quoted(record))


def _files(path: Path) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 (which is false for a name that cannot be a path)
        return [path]
    return sorted(file for file in path.rglob("*") if file.suffix.casefold() == ".toml")


def _read(path: Path) -> Game:
    try:
        return load(path)
    except KolodaError as error:
        if error.key == "error.record.file":  # which names it already
            raise
        raise RecordError("lab.error.in_file", file=repr(str(path)), reason=error) from None


def _storable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _played(game: Game, origin: str | None) -> Played:
    """Anyone may write notes, so those of another shape are not ours."""
    nested = (game.notes[key] for key in _NESTED_NOTES if isinstance(game.notes.get(key), dict))
    notes = game.notes | next(nested, {})
    names, bots = (_by_seat(notes.get(key), game.players) for key in ("names", "bots"))
    seated = [
        Player(bot or name or None, None if bot is None else bool(bot))
        for name, bot in zip(names, bots, strict=True)
    ]
    stretches = bot_moves.read(notes.get(bot_moves.NOTE))
    given = notes.get("practice_after")

    def player(seat: int, move: int) -> Player:
        if isinstance(given, int) and move <= given:  # made in the game that this one goes on from
            return Player()
        return Player(None, True) if bot_moves.is_bots(stretches, seat, move) else seated[seat]

    return Played(game, _result(game, notes.get("gave_up")), player, origin, _date(notes))


def _by_seat(noted: object, players: int) -> list[str | None]:
    ours = isinstance(noted, list) and [type(item) for item in noted] == [str] * players
    return noted if ours else [None] * players  # type: ignore[return-value]


def _result(game: Game, gave_up: Any) -> Result | None:
    with suppress(KolodaError):
        return game.result or conceded(game, gave_up)
    return None


def _date(notes: Mapping[str, object]) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat(str(notes.get("date"))[:10])
    return None
