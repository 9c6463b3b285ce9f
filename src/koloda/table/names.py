"""What each seat is called. A name can be seen, and differs from every other at its table."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

import regex
from msgspec.structs import replace

from koloda.locales import LANGUAGES, say
from koloda.table.state import DealSeat, Seat

_LETTER = regex.compile(r"\X")  # as a reader counts them: with its accents, or a whole emoji
_BLANK = regex.compile(r"[\s\u2800]+")  # the latter is Braille with no dots
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{C}\p{M}\p{Z}]")
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_TOWER = regex.compile(r"(\p{M}{8})\p{M}+")  # no script stacks more, and they hide other lines
_JOINER = "\u200d"


def letters_of(name: str) -> list[str]:
    return _LETTER.findall(name)


@lru_cache(maxsize=4096)
def one_line(name: str) -> str:
    """With nothing in it that cannot be seen, or that could turn or hide the text around it."""
    letters = letters_of(_BLANK.sub(" ", unicodedata.normalize("NFC", name)))
    seen = "".join([c if _VISIBLE.search(c) else " " * c.startswith(" ") for c in letters])
    return " ".join(_TOWER.sub(r"\1", seen).split()).strip(_JOINER)


def name_of(seat: Seat, lang: str) -> str:
    if seat.player is None:
        return ""
    person = seat.owner or (isinstance(seat, DealSeat) and seat.left)
    key = "table.player" if person else f"table.bot.{seat.number}"
    name = one_line(seat.name) or say(key, lang, number=seat.number + 1)
    return f"{name} {seat.namesake}" if seat.namesake else name


def names_of(seats: Sequence[Seat], lang: str) -> list[str]:
    return [name_of(seat, lang) for seat in seats]


def told_apart(seat: Seat, others: Iterable[Seat]) -> Seat:
    """With a number after its name, if another's looks the same in any language."""
    rest = [other for other in others if other.player not in (None, seat.player)]
    taken = {name for lang in LANGUAGES for name in names_of(rest, lang)}
    for number in count(1):
        seat = replace(seat, namesake=number if number > 1 else 0)
        own = {name_of(seat, lang) for lang in LANGUAGES}
        if not any(_look_alike(name, other) for name in own for other in taken):
            break
    return seat


@lru_cache(maxsize=4096)
def _look_alike(*names: str) -> bool:
    one, other = (unicodedata.normalize("NFKC", _IGNORABLE.sub("", name)) for name in names)
    return any(
        len(a) == len(b)
        and all(x == y or _shapes(x) & _shapes(y) for x, y in zip(a, b, strict=True))
        for a, b in ((one.casefold(), other.casefold()), (one, other))
    )


@lru_cache(maxsize=1024)
def _shapes(character: str) -> frozenset[str]:
    """Itself, and what Unicode says that it can be taken for, as a Cyrillic "а" for a Latin one."""
    from confusable_homoglyphs.confusables import is_confusable  # a megabyte of data

    found = is_confusable(character) or []
    return frozenset([character, *(twin["c"] for entry in found for twin in entry["homoglyphs"])])
