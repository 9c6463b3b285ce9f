"""Read a record, from whatever editor saved it. docs/records.md describes the format."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from koloda.cards import skip_gap, tidy
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game
from koloda.engine.record_writer import FORMAT
from koloda.engine.rules import plain
from koloda.errors import KolodaError, RecordError, quoted, suggestion
from koloda.games import rules
from koloda.moves import Move, move_at
from koloda.start import new, setup

LARGEST_RECORD = 8 * 2**20  # bytes; the longest game that the rules allow takes under half
_DEEPEST = 200
_MOST_BITS = 14_000  # Python prints up to 4,300 digits
_KEYS = ("format", "game", "players", "dealer", "seed", "deck", "hands", "moves", "notes")

# The TOML parser slows with the square of a key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_DOTTED_KEY = re.compile(rf"(?:\.{_KEY_PART}){{100}}", re.ASCII)
_DEEP_KEY = re.compile(rf"(?:\.{_KEY_PART}){{10}}[=\]]", re.ASCII)  # too slow among many
_MANY_KEYS = 10_000
_BOOLEAN = re.compile(r"^([ \t]*[\w-]{1,40}[ \t]*=[ \t]*)(true|false)\b", re.I | re.M)
_WORD_PROCESSED = str.maketrans(dict.fromkeys("“”„«»", '"') | {"‘": "'", "’": "'", "\xa0": " "})
_COMMENT = re.compile(r"#(?![0-9]).*")
_AFTER_MOVE = re.compile(
    r"(?:\s*\(\s*(?:seat|место)\s*(?P<seat>[0-9]{1,3})\s*\))?"
    r"(?:\s*[x×х*]\s*(?P<times>[1-9][0-9]{0,8})(?![0-9]))?"
)


def load(record: str | bytes | os.PathLike[str]) -> Game:
    """Replay a record: its text, its bytes, or a `pathlib.Path` to it."""
    fields = _fields(_text(record))
    _check_format(fields.pop("format", FORMAT))
    moves, notes = fields.pop("moves", ""), fields.pop("notes", {})
    if not isinstance(notes, dict):
        raise RecordError("error.record.table", name="notes")
    game = _start(fields)
    game.notes = notes
    number = 1
    try:
        for move, seat in _moves(moves):
            try:
                game.play(move, seat)
            except KolodaError as error:
                raise error.within("error.record.move_is", move=move) from None
            number += 1
    except KolodaError as error:
        raise error.within("error.record.move", number=number) from None
    return game


def _text(record: object) -> str:
    if isinstance(record, os.PathLike):
        try:
            with Path(record).open("rb") as file:
                record = file.read(LARGEST_RECORD + 1)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or type(error).__name__
            raise RecordError("error.record.file", path=repr(str(record)), why=why) from error
    if not isinstance(record, str | bytes | bytearray):
        raise RecordError("error.not_text", value=quoted(record))
    if len(record) > LARGEST_RECORD:
        raise RecordError("error.record.large", most=LARGEST_RECORD >> 20)
    text = record if isinstance(record, str) else _decode(bytes(record))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:  # UTF-16 with no mark: the zeros are the high halves of Latin letters
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1251"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise RecordError("error.record.binary")


def _fields(text: str) -> dict[str, Any]:
    if "=" not in text:
        named_a_file = text.casefold().endswith(".toml")
        raise RecordError("error.record.path" if named_a_file else "error.record.empty")
    try:
        document = _parse(text)
    except RecordError:
        mended = _BOOLEAN.sub(lambda m: m[1] + m[2].lower(), text.translate(_WORD_PROCESSED))
        document = _parse(mended)
    _check_values(document)
    fields: dict[str, Any] = {}
    for key, value in document.items():
        grouped = plain(key) == "options" and isinstance(value, dict)
        for name, item in value.items() if grouped else [(key, value)]:
            if plain(name) in fields:
                raise RecordError("error.record.twice", name=quoted(name))
            in_quotes = isinstance(item, str) and re.fullmatch("[0-9]{1,6}", item)
            fields[plain(name)] = int(item) if in_quotes else item
    return fields


def _parse(text: str) -> dict[str, Any]:
    many_keys = text.count(".") + text.count("=") > _MANY_KEYS
    if dotted := _LONG_DOTTED_KEY.search(text) or (many_keys and _DEEP_KEY.search(text)):
        raise RecordError("error.record.dots", line=text.count("\n", 0, dotted.start()) + 1)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        why = "too deeply nested" if isinstance(error, RecursionError) else str(error)
        why = why if len(why) < 120 else f"{why[:60]}…{why[-40:]}"
        raise RecordError("error.record.toml", why=repr(why)[1:-1]) from None


def _check_values(document: dict[str, Any]) -> None:
    """TOML can hold what Python can neither print nor copy."""
    level: list[Any] = [document]
    for _ in range(_DEEPEST):
        if any(isinstance(value, int) and value.bit_length() > _MOST_BITS for value in level):
            raise RecordError("error.record.huge")
        tables = [value.values() for value in level if isinstance(value, dict)]
        level = list(chain(*tables, *(value for value in level if isinstance(value, list))))
        if not level:
            return
    raise RecordError("error.record.deep", most=_DEEPEST)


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
    if game.options.get("redeal"):  # only the shuffle can tell that the cards were dealt again
        same_table: dict[str, Any] = fields | game.options | {"deck": None}
        shuffled = new(name, seed=seed, **same_table)
        return shuffled if shuffled.deck == game.deck else game
    return game


def _check_keys(name: str, fields: dict[str, Any]) -> None:
    game = rules(name)
    known = [*_KEYS, *(option.name for option in game.options)]
    if "hands" in fields:
        known += adapter_of(game).setup_keys
    for key in fields:
        if key not in known:
            raise RecordError("error.record.key", name=quoted(key), hint=suggestion(key, known))


def _moves(moves: object) -> Iterator[tuple[Move, int | None]]:
    if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
        moves = "\n".join(moves)
    if not isinstance(moves, str):
        raise RecordError("error.not_text", value=quoted(moves))
    text = tidy(_COMMENT.sub("", moves), LARGEST_RECORD)
    at = skip_gap(text, 0)
    while at < len(text):
        move, at = move_at(text, at)
        after = _AFTER_MOVE.match(text, at)
        assert after is not None
        for _ in range(int(after["times"] or 1)):
            yield move, None if after["seat"] is None else int(after["seat"])
        at = skip_gap(text, after.end())
