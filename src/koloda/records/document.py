"""A record's file, as far as its keys and values."""

import os
import re
import tomllib
from itertools import chain
from pathlib import Path
from typing import Any

from koloda.engine.rules import plain
from koloda.errors import RecordError, quoted
from koloda.records.slips import slip_in

LARGEST_RECORD = 8 * 2**20  # bytes; the longest game that the rules allow takes under half
_ENCODINGS = ["utf_8", "cp1251", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # likeliest first
_DEEPEST = 200
_MOST_BITS = 14_000  # Python prints up to 4,300 digits

# The TOML parser slows with the square of a key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_DOTTED_KEY = re.compile(rf"(?:\.{_KEY_PART}){{100}}", re.ASCII)
_DEEP_KEY = re.compile(rf"(?:\.{_KEY_PART}){{10}}[=\]]", re.ASCII)  # too slow among many
_MANY_KEYS = 10_000
_BOOLEAN = re.compile(r"^([ \t]*[\w-]{1,40}[ \t]*=[ \t]*)(true|false)\b", re.I | re.M)
_WORD_PROCESSED = str.maketrans(dict.fromkeys("“”„«»", '"') | {"‘": "'", "’": "'", "\xa0": " "})
_FENCE = re.compile(r"^```\w*[ \t]*$", re.M)  # copied from a manual or a chat
_NAMES_A_GAME = re.compile(r"^[ \t]*game[ \t]*:", re.I | re.M)


def text_of(record: object) -> str:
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
    from charset_normalizer import from_bytes  # a record given as text need not wait for it

    # Cards and names are no language, so the library's idea of tidy text is not to decide.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=99, preemptive_behaviour=False)
    texts = [str(match) for match in sorted(found, key=lambda m: _ENCODINGS.index(m.encoding))]
    text = max(texts, key=lambda text: ("\0" not in text, "=" in text), default="\0")
    if "\0" in text:
        raise RecordError("error.record.binary")
    return text


def fields_of(text: str) -> dict[str, Any]:
    """The keys in lower case, with the options among them."""
    if "=" not in text and not _NAMES_A_GAME.search(text):
        named_a_file = text.casefold().endswith(".toml")
        raise RecordError("error.record.path" if named_a_file else "error.record.empty")
    try:
        document = _parse(text)
    except RecordError:
        mended = _BOOLEAN.sub(lambda m: m[1] + m[2].lower(), text.translate(_WORD_PROCESSED))
        document = _parse(_FENCE.sub("", mended))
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
    except tomllib.TOMLDecodeError as error:
        raise slip_in(text, str(error)) from None
    except ValueError:
        raise RecordError("error.record.huge") from None
    except RecursionError:
        raise RecordError("error.record.deep", most=_DEEPEST) from None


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
