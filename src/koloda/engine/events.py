"""What moves did: a kernel's notes, as each seat may see them, and the events made of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from koloda.cards import CARDS, Card, cards_of, spell
from koloda.engine.notes import FACE_UP, PRIVATE, Kind, Notebook
from koloda.engine.state import NOBODY
from koloda.locales import catalogue, say

Place = int | str  # a seat's hand, or one of these
PACK, TABLE, DISCARD = "pack", "table", "discard"

_SEAT, _OTHER = "seat", "other"
_ROUTES = {
    Kind.DEAL: (PACK, _SEAT),
    Kind.PLACED: (PACK, TABLE),
    Kind.GONE: (PACK, DISCARD),
    Kind.LEAD: (_SEAT, TABLE),
    Kind.THROW_IN: (_SEAT, TABLE),
    Kind.BEAT: (_SEAT, TABLE),
    Kind.TRANSFER: (_SEAT, TABLE),
    Kind.SWAP: (_SEAT, PACK),
    Kind.TAKE_TRUMP: (PACK, _SEAT),
    Kind.PICK_UP: (TABLE, _SEAT),
    Kind.DISCARD: (TABLE, DISCARD),
    Kind.DRAW: (PACK, _SEAT),
    Kind.LAY: (_SEAT, TABLE),
    Kind.PULL: (_OTHER, _SEAT),
    Kind.PAIR: (_SEAT, DISCARD),
    Kind.FLIP: (_SEAT, TABLE),
    Kind.TRICK: (TABLE, _SEAT),
}
_KINDS = {kind.value: kind for kind in Kind}


class Note(NamedTuple):
    move: int  # counted from 1; the deal is 0
    kind: Kind
    seat: int
    cards: int  # 0 where they are not seen
    size: int  # how many they are
    other: int = NOBODY
    at: int = -1
    seen: int = FACE_UP

    def seen_from(self, seat: int) -> "Note":
        """The one place that decides who sees a card."""
        if self.seen == FACE_UP:
            return self
        if self.seen == PRIVATE and seat != NOBODY and seat in (self.seat, self.other):
            return self
        return self._replace(cards=0, size=self.size if self.kind in _ROUTES else 0)

    def route(self) -> tuple[Place, Place] | None:
        """Where its cards go from, and to."""
        if self.kind not in _ROUTES:
            return None
        seats: dict[str, Place] = {_SEAT: self.seat, _OTHER: self.other}
        source, target = _ROUTES[self.kind]
        return seats.get(source, source), seats.get(target, target)


def read_notes(book: Notebook, move: int) -> list[Note]:
    n = book.notes
    columns = (book.note_kind, book.note_seat, book.note_cards, book.note_other, book.note_at)
    return [
        Note(move, _KINDS[kind], seat, cards, cards.bit_count(), other, at, seen)
        for kind, seat, cards, other, at, seen in zip(
            *(column[:n] for column in columns), book.note_seen[:n], strict=True
        )
    ]


def name_of(seat: int, names: Sequence[str] | None, lang: str) -> str:
    return names[seat] if names else say("seat", lang, seat=seat)


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. A card that the reader did not see is None."""

    move: int
    kind: str
    seat: int | None
    cards: tuple[Card | None, ...] = ()
    source: Place | None = None
    target: Place | None = None
    others: tuple[int, ...] = ()
    on: Card | None = None  # the card beaten
    number: int | None = None  # the place pulled from, counted from 1

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "kind": self.kind,
            "seat": self.seat,
            "cards": [card and str(card) for card in self.cards],
            "source": self.source,
            "target": self.target,
            "others": list(self.others),
            "on": self.on and str(self.on),
            "number": self.number,
        }

    def say(
        self, lang: str = "en", names: Sequence[str] | None = None, you: int | None = None
    ) -> str:
        """A line of narration. The seat `you` is spoken to."""
        key = f"event.{self.kind}"
        forms = {
            ".hidden": None in self.cards,
            ".some": None in self.cards and any(self.cards),
            ".held": self.kind == "trump" and self.seat is not None,
            ".you": you is not None and self.seat == you,
            ".at_you": you in self.others,
        }
        for form, applies in forms.items():
            if applies and key + form in catalogue(lang):
                key += form
        return say(
            key,
            lang,
            name="" if self.seat is None else name_of(self.seat, names, lang),
            others=[name_of(other, names, lang) for other in self.others],
            cards=spell(self.cards, lang),
            count=len(self.cards),
            shown=spell(filter(None, self.cards), lang),
            hidden=self.cards.count(None),
            on=self.on,
        )


def events_of(notes: Iterable[Note]) -> tuple[Event, ...]:
    """Notes of one kind by one seat, such as the cards of a draw, make one event."""

    def grouping(note: Note) -> tuple[int, Kind, int]:
        return note.move, note.kind, NOBODY if note.kind == Kind.TIE else note.seat

    told = (note for note in notes if note.kind < Kind.LACKS)
    return tuple(_event(seat, list(group)) for (_, _, seat), group in groupby(told, grouping))


def _event(seat: int, notes: list[Note]) -> Event:
    first = notes[0]
    source, target = first.route() or (None, None)
    others = [note.seat if first.kind == Kind.TIE else note.other for note in notes]
    return Event(
        first.move,
        first.kind.name.lower(),
        None if seat == NOBODY else seat,
        tuple(card for note in notes for card in cards_of(note.cards) or (None,) * note.size),
        source,
        target,
        tuple(other for other in others if other != NOBODY),
        on=CARDS[first.at] if first.kind == Kind.BEAT else None,
        number=first.at + 1 if first.kind == Kind.PULL else None,
    )
