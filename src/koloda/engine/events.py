"""What moves did: a kernel's notes, as each seat may see them, and the events made of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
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
_name_of_card = {card: card and str(card) for card in (*CARDS, None)}.__getitem__
_KINDS = {kind.value: kind for kind in Kind}
_TOLD = {kind: kind.name.lower() for kind in Kind if kind < Kind.LACKS}  # the rest are for memory
# An enum's members are slow to look up.
_TIE, _BEAT, _PULL, _DRAW = Kind.TIE, Kind.BEAT, Kind.PULL, Kind.DRAW
_PARTLY_NAMED = ("deal", "draw", "gone")  # in a record with `?`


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
        move, kind, holder, _, size, *rest = self
        return Note(move, kind, holder, 0, size if kind in _ROUTES else 0, *rest)

    def route(self) -> tuple[Place, Place] | None:
        """Where its cards go from, and to."""
        return _route(self.kind, self.seat, self.other)


@cache
def _route(kind: Kind, seat: int, other: int) -> tuple[Place, Place] | None:
    if kind not in _ROUTES:
        return None
    seats: dict[str, Place] = {_SEAT: seat, _OTHER: other}
    source, target = _ROUTES[kind]
    return seats.get(source, source), seats.get(target, target)


def read_notes(book: Notebook, move: int) -> list[Note]:
    kinds, seats, sets = book.note_kind, book.note_seat, book.note_cards
    others, places, seen = book.note_other, book.note_at, book.note_seen
    rows = [
        (
            move,
            _KINDS[kinds[n]],
            seats[n],
            sets[n],
            sets[n].bit_count(),
            others[n],
            places[n],
            seen[n],
        )
        for n in range(book.notes)
    ]
    return [*map(_as_note, rows)]


_as_note = partial(tuple.__new__, Note)  # a third of the cost of calling `Note`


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
            "cards": [*map(_name_of_card, self.cards)],
            "source": self.source,
            "target": self.target,
            "others": list(self.others),
            "on": _name_of_card(self.on),
            "number": self.number,
        }

    def say(
        self, lang: str = "en", names: Sequence[str] | None = None, you: int | None = None
    ) -> str:
        """A line of narration. The seat `you` is spoken to."""
        cards, seat, others, printed = self.cards, self.seat, self.others, _printed(lang)
        hidden, someone = cards.count(None), seat is not None
        kind = self.kind
        if hidden and cards[0] and kind in _PARTLY_NAMED:
            kind += ".part"
        line = _line(
            lang, kind, len(cards), hidden, someone, someone and seat == you, you in others
        )
        if self.kind == "tie":  # its line for `you` names them itself
            others = tuple(other for other in others if other != you)
        return line.format(
            "" if seat is None else name_of(seat, names, lang),
            ", ".join([name_of(other, names, lang) for other in others]) if others else "",
            " ".join(map(printed, cards)),
            " ".join(map(printed, filter(None, cards))) if hidden else "",
            printed(self.on),
        )


@lru_cache(maxsize=16)
def _printed(lang: str) -> Callable[[Card | None], str]:
    return {card: spell([card], lang) for card in (*CARDS, None)}.__getitem__


@lru_cache(maxsize=2048)
def _line(
    lang: str, kind: str, count: int, hidden: int, by_someone: bool, by_you: bool, at_you: bool
) -> str:
    """With holes for the names and the cards, so that every table can share it."""
    key = f"event.{kind}"
    forms = {
        ".hidden": hidden > 0,
        ".some": 0 < hidden < count,
        ".held": kind == "trump" and by_someone,
        ".you": by_you,
        ".at_you": at_you,
    }
    for form, applies in forms.items():
        if applies and key + form in catalogue(lang):
            key += form
    holes = {"name": "{0}", "others": "{1}", "cards": "{2}", "shown": "{3}", "on": "{4}"}
    return say(key, lang, count=count, hidden=hidden, **holes)


def events_of(notes: Sequence[Note]) -> tuple[Event, ...]:
    """Notes of one kind by one seat, such as the cards of a draw, make one event."""
    if len(notes) == 1 and (note := notes[0]).kind in _TOLD and note.kind is not _TIE:
        return (_lone_event(note.seat, note),)
    groups: list[tuple[int, list[Note]]] = []
    last = None
    for note in notes:
        if note.kind in _TOLD:
            seat = NOBODY if note.kind is _TIE else note.seat
            if (note.move, note.kind, seat) != last:
                last = note.move, note.kind, seat
                groups.append((seat, []))
            groups[-1][1].append(note)
    return tuple([_event(seat, group) for seat, group in groups])


def _event(seat: int, notes: list[Note]) -> Event:
    if len(notes) == 1:  # most are, and every seat that saw one alike can share its event
        return _lone_event(seat, notes[0])
    return _event_of(seat, notes)


@lru_cache(maxsize=256)
def _lone_event(seat: int, note: Note) -> Event:
    return _event_of(seat, [note])


def _event_of(seat: int, notes: list[Note]) -> Event:
    move, kind, *_, at, _ = first = notes[0]
    source, target = first.route() or (None, None)
    cards: tuple[Card | None, ...] = ()
    others: tuple[int, ...] = ()
    if kind is _DRAW:  # of cards that a record names only some of, those come first
        notes = sorted(notes, key=lambda note: not (note.cards and note.seen == PRIVATE))
    for note in notes:
        cards += cards_of(note.cards) if note.cards else (None,) * note.size
        if (other := note.seat if kind is _TIE else note.other) != NOBODY:
            others += (other,)
    on, number = CARDS[at] if kind is _BEAT else None, at + 1 if kind is _PULL else None
    who = None if seat == NOBODY else seat
    return Event(move, _TOLD[kind], who, cards, source, target, others, on, number)
