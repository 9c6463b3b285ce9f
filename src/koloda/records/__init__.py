"""Read a record, as Koloda or a person wrote it. docs/records.md describes the format."""

import os
import re
from typing import Any

from koloda.cards import tidy
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game
from koloda.engine.record_writer import FORMAT
from koloda.engine.unseen.entries import has_unseen
from koloda.engine.unseen.opening import UnknownLeaderError
from koloda.errors import RecordError, quoted, suggestion
from koloda.games import rules
from koloda.records.document import LARGEST_RECORD, fields_of, text_of
from koloda.records.misplaced import take_from_notes
from koloda.records.playing import play_moves
from koloda.start import new, setup

__all__ = ["LARGEST_RECORD", "load"]

_KEYS = ("format", "game", "players", "dealer", "seed", "deck", "hands", "moves", "notes")
_LONGEST_NAME = 40


def load(record: str | bytes | os.PathLike[str]) -> Game:
    """Replay a record: its text, its bytes, or a `pathlib.Path` to it."""
    fields = fields_of(text := text_of(record))
    _check_format(fields.get("format", FORMAT))
    notes = fields.pop("notes", {})
    if not isinstance(notes, dict):
        raise RecordError("error.record.table", name="notes")
    take_from_notes(fields, notes, text)
    fields.pop("format", None)
    moves = fields.pop("moves", "")
    try:
        starts = [_start(dict(fields))]
    except UnknownLeaderError as error:  # the moves may tell
        seats: Any = error.params["seats"]
        starts = [_start(fields | {"leader": seat}) for seat in seats]
    games = play_moves(starts, _text_of_moves(moves), _seats_by_name(notes, starts[0].players))
    if len(games) > 1:
        raise UnknownLeaderError("error.unseen.leader", seats=[_leader(game) for game in games])
    games[0].notes = notes
    return games[0]


def _leader(game: Game) -> int | None:
    return game.moves[0][0] if game.moves else game.turn


def _check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise RecordError("error.record.format", value=quoted(version))
    if version > FORMAT:
        raise RecordError("error.record.newer", value=quoted(version), known=FORMAT)


def _start(fields: dict[str, Any]) -> Game:
    if "game" not in fields:
        raise RecordError("error.record.no_game")
    name = fields.pop("game")
    _check_keys(name, fields)
    if not fields.keys() & {"seed", "deck", "hands"}:
        raise RecordError("error.record.no_deal")
    if "deck" in fields and "hands" in fields:
        raise RecordError("error.record.two_deals")
    seed = fields.pop("seed", 0)
    if isinstance(seed, str) and re.fullmatch(r"0x[0-9a-f]{1,64}|[0-9]{1,78}", seed, re.I):
        seed = int(seed, 16 if "x" in seed.lower() else 10)
    if "hands" in fields:
        return setup(name, seed=seed, **fields)
    game = new(name, seed=seed, **fields)
    # Only the shuffle can tell that the cards were dealt again.
    if game.options.get("redeal") and not has_unseen(fields.get("deck")):
        undealt: dict[str, Any] = fields | game.options | {"deck": None}
        shuffled = new(name, seed=seed, **undealt)
        return shuffled if shuffled.deck == game.deck else game
    return game


def _check_keys(name: str, fields: dict[str, Any]) -> None:
    game = rules(name)
    known = [*_KEYS, *(option.name for option in game.options)]
    if "hands" in fields:
        known += adapter_of(game).setup_keys
    if any(has_unseen(fields.get(key)) for key in ("deck", "hands", *adapter_of(game).places)):
        known += ["leader", "shown"]
    for key in fields:
        if key not in known:
            raise RecordError("error.record.key", name=quoted(key), hint=suggestion(key, known))


def _text_of_moves(moves: object) -> str:
    if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
        moves = "\n".join(moves)
    if not isinstance(moves, str):
        raise RecordError("error.not_text", value=quoted(moves)).within(
            "error.record.move", number=1
        )
    return moves


def _seats_by_name(notes: dict[str, Any], players: int) -> dict[str, int]:
    """So that a move may begin with its player's name."""
    names = notes.get("names")
    if not isinstance(names, list) or len(names) != players:
        return {}
    words = [tidy(name[:_LONGEST_NAME]) if isinstance(name, str) else "" for name in names]
    return {str(w): seat for seat, w in enumerate(words) if len(w) > 1 and words.count(w) == 1}
