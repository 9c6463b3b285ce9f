"""How people write cards that they did not see, and cards that came to light later."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from koloda.cards import (
    LONGEST_TEXT,
    Card,
    Tidied,
    any_of,
    by_word,
    card_at,
    read_card,
    read_cards,
    skip_gap,
    tidy,
)
from koloda.errors import AmbiguousError, UnreadableError, quoted
from koloda.moves import Move, move_at

UNSEEN = "?"
DRAW, PAIR, FLIP = "draw", "pair", "flip"

_HOLE = re.compile(r"(\?+|##)(?:\s*[x×х*]\s*([1-9][0-9]?)(?![0-9]))?")
_WORDS = by_word(
    {
        DRAW: "draw draws drew drawn got gets добор добираю добирает добрал добрала пришла пришли "
        "пришел вытянул вытянула беру_из_колоды берет_из_колоды взял_из_колоды взяла_из_колоды",
        PAIR: "pair pairs пара пару сбрасываю сбрасывает сбросил сбросила",
    }
)
_WORD = re.compile(rf"({any_of(_WORDS).replace('_', ' ')})[ \t:]*")
_SPACE = re.compile(r"[ \t+&]*(?:(?:and|и)[ \t]+)?")
SEAT = re.compile(r"\s*\(\s*(?:seat|место)\s*(?P<seat>[0-9]{1,3})\s*\)")


class Sighting(NamedTuple):
    """Cards that a move brought to light: drawn, discarded as pairs, or turned up."""

    word: str
    cards: tuple[Card, ...]
    seat: int | None = None


def has_unseen(cards: object) -> bool:
    """Of a text of cards, or of lists of them."""
    if isinstance(cards, str):
        return bool(_HOLE.search(cards[:LONGEST_TEXT]))
    items = cards if isinstance(cards, list | tuple) else ()
    inner = [item if isinstance(item, list | tuple) else [item] for item in items[:LONGEST_TEXT]]
    return any(isinstance(text, str) and has_unseen(text) for row in inner for text in row)


def read_some_cards(cards: str | Iterable[str]) -> tuple[Card | None, ...]:
    """As `read_cards`, with None for each `?`."""
    if not has_unseen(cards):
        return read_cards(cards)
    if not isinstance(cards, str):
        items = list(islice(cards, LONGEST_TEXT))
        return tuple(None if item in (UNSEEN, "##") else read_card(item) for item in items)
    first, *parts = _HOLE.split(tidy(cards).typed)
    found: list[Card | None] = [*read_cards(first)]
    for marks, times, named in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if marks == "??":
            raise AmbiguousError("error.unseen.two_marks")
        found += [None] * (marks.count(UNSEEN) or 1) * int(times or 1)
        found += read_cards(named)
        if len(found) > LONGEST_TEXT:
            raise UnreadableError("error.many_cards")
    return tuple(found)


def sighting_at(text: Tidied, at: int, word: str = "") -> tuple[Sighting, int] | None:
    """Its cards run to a comma or the line's end. With a `word`, they need none before them."""
    if spoken := _WORD.match(text, at):
        word, at = _WORDS[spoken[1].replace(" ", "_")], spoken.end()
    cards = []
    while word and (found := card_at(text, _SPACE.match(text, at).end())):  # type: ignore[union-attr]
        cards.append(found[0])
        at = found[1]
    if not cards:
        return None
    whose = SEAT.match(text, at)
    return Sighting(word, tuple(cards), int(whose[1]) if whose else None), (
        whose.end() if whose else at
    )


def sightings_after(move: Move | None, text: Tidied, at: int) -> tuple[tuple[Sighting, ...], int]:
    """A card straight after `flip` or `pull 2` is the one that was turned up or pulled."""
    word = {"flip": FLIP, "pull": DRAW}.get(move.word if move else "", "")
    sightings = []
    found = sighting_at(text, at, word) or sighting_at(text, skip_gap(text, at))
    while found:
        sightings.append(found[0])
        at = found[1]
        found = sighting_at(text, skip_gap(text, at))
    return tuple(sightings), at


def read_entry(typed: str) -> tuple[Move | None, tuple[Sighting, ...]]:
    """A move, or what came to light, or both."""
    text = tidy(typed)
    move, at = (None, 0) if sighting_at(text, 0) else move_at(text, skip_gap(text, 0))
    sightings, at = sightings_after(move, text, at)
    if skip_gap(text, at) < len(text):
        raise UnreadableError("error.one_move", text=quoted(typed))
    return move, sightings
