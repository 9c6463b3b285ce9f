"""What each seat is called. A name can be seen, and differs from every other at its table."""

import json
import pkgutil
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import count

from grapheme import graphemes
from msgspec.structs import replace
from precis_i18n.unicode import UnicodeData

from koloda.locales import LANGUAGES, say
from koloda.table.state import DealSeat, Seat

_is_ignorable = UnicodeData().default_ignorable
_UNSEEN = ("Cc", "Cf", "Co", "Cs", "Mc", "Me", "Mn", "Zl", "Zp", "Zs")  # when they stand alone
_NO_DOTS = "\u2800"  # Braille's space
_JOINER = "\u200d"
_MOST_ACCENTS = 8  # on one letter: no script needs more, and they would hide other lines


def letters_of(name: str) -> list[str]:
    """As a reader counts them: each with its accents, or a whole emoji."""
    return list(graphemes(name))


@lru_cache(maxsize=4096)
def one_line(name: str) -> str:
    """With nothing in it that cannot be seen, or that could turn or hide the text around it."""
    words = unicodedata.normalize("NFC", name).replace(_NO_DOTS, " ").split()
    seen = ("".join(map(_as_seen, letters_of(word))).strip(_JOINER) for word in words)
    return " ".join(filter(None, seen))


def _as_seen(letter: str) -> str:
    if all(unicodedata.category(c) in _UNSEEN or _is_ignorable(ord(c)) for c in letter):
        return ""
    accents = [at for at, c in enumerate(letter) if unicodedata.category(c).startswith("M")]
    return letter[: accents[_MOST_ACCENTS]] if len(accents) > _MOST_ACCENTS else letter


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


def all_apart(names: Iterable[str]) -> list[str]:
    """The same for names from a record's notes, where anyone may have typed anything."""
    seats: list[Seat] = []
    for at, name in enumerate(names):
        seats.append(told_apart(Seat(player=f"p{at}", owner="-", name=name, number=at), seats))
    return names_of(seats, "en")


@lru_cache(maxsize=4096)
def _look_alike(*names: str) -> bool:
    bare = ("".join(c for c in name if not _is_ignorable(ord(c))) for name in names)
    one, other = (unicodedata.normalize("NFKC", name) for name in bare)
    return any(
        len(a) == len(b)
        and all(x == y or _shapes(x) & _shapes(y) for x, y in zip(a, b, strict=True))
        for a, b in ((one.casefold(), other.casefold()), (one, other))
    )


@cache
def _twins() -> dict[str, list[dict[str, str]]]:
    """A megabyte of data. The library's own reader would bring in an HTTP client as well."""
    data = pkgutil.get_data("confusable_homoglyphs", "confusables.json")
    assert data
    twins: dict[str, list[dict[str, str]]] = json.loads(data)
    return twins


@lru_cache(maxsize=1024)
def _shapes(character: str) -> frozenset[str]:
    """Itself, and what Unicode says that it can be taken for, as a Cyrillic "а" for a Latin one."""
    return frozenset([character, *(twin["c"] for twin in _twins().get(character, ()))])
