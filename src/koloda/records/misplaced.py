"""In TOML, all that follows `[notes]` is a note. Find the parts of a record that ended up there."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from koloda.cards import read_suit
from koloda.engine.position import read_hands
from koloda.engine.rules import plain
from koloda.engine.unseen.entries import has_unseen, read_some_cards
from koloda.errors import KolodaError, RecordError
from koloda.games import rules
from koloda.moves import read_moves

_LOOKED_AT = 1_000  # letters of a note

# Whether a value is what the key would have, and not a note that happens to share its name.
_FITS: dict[str, Callable[[Any], object]] = {
    "game": rules,
    "hands": lambda hands: has_unseen(hands) or read_hands(hands),
    "trump": read_suit,
    **dict.fromkeys(("deck", "pack", "table", "discard", "shown"), read_some_cards),
    **dict.fromkeys(("players", "dealer", "leader", "seed"), lambda value: type(value) is int),
    **dict.fromkeys(("out", "laid_by"), lambda seats: isinstance(seats, list)),
}


def take_from_notes(fields: dict[str, Any], notes: dict[str, Any], text: str) -> None:
    """Move `moves` up into the fields, and refuse any other key. Koloda's own notes are left."""
    written = "format" in fields and "moves" in fields
    for table, key in list(_keys(notes)):
        name, value = plain(key), table[key]
        if name == "moves" and name not in fields and isinstance(value, str | list):
            fields[name] = table.pop(key)
        elif name == "moves":
            if _reads_as_moves(value):
                raise RecordError("error.record.moves_twice", line=_line_of(key, text))
        elif not written and name not in fields and _belongs(name, value, fields, table is notes):
            raise RecordError("error.record.below_notes", name=name, line=_line_of(key, text))


def _keys(table: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _keys(value)
        else:
            yield table, key


def _reads_as_moves(value: object) -> bool:
    words = " ".join(map(str, value[:_LOOKED_AT])) if isinstance(value, list) else value
    first = re.search(r"[^\W_]+\S*", words[:_LOOKED_AT]) if isinstance(words, str) else None
    with suppress(KolodaError):
        return bool(first and read_moves(re.split("[/:>-]", first[0])[0]))
    return False


def _belongs(name: str, value: object, fields: dict[str, Any], outermost: bool) -> bool:
    """A save's own tables, further in, repeat the game's settings."""
    if outermost or "moves" not in fields:
        with suppress(KolodaError):
            if name in _FITS:
                return bool(_FITS[name](value))
            rules(fields.get("game", "")).option(name).read(value)
            return True
    return False


def _line_of(key: str, text: str) -> int:
    found = list(re.finditer(rf"^[ \t]*\"?{re.escape(key)}\"?[ \t]*=", text, re.M))
    return text.count("\n", 0, found[-1].start() if found else text.find("notes")) + 1
