"""What an attentive player makes of all that they have seen.

Every card in play lies in a *slot* of a hand, the pack, the table or the discard. A slot is the
set of cards that could be lying there, so a card that is known is a slot of one.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from koloda.cards import bits_of
from koloda.engine.events import DISCARD, PACK, TABLE, Note, Place
from koloda.engine.notes import Kind
from koloda.engine.state import NOBODY

# The kinds that move no card, and yet tell something.
_SHOWING = {Kind.TRUMP, Kind.SHOW, Kind.SHOW_TRUMP}
_TELLING = {Kind.LACKS, Kind.ONE_OF, Kind.SHUFFLED, Kind.HOLDS, *_SHOWING}


def union(slots: Iterable[int]) -> int:
    return reduce(or_, slots, 0)


class Memory:
    __slots__ = ("_unions", "in_play", "one_of", "piles", "places", "seen")

    def __init__(self, players: int, in_play: int, piles: bool) -> None:
        self.piles = piles  # hands keep their order, and are played from the top
        self.in_play = in_play
        self.seen = 0
        self.one_of = in_play
        # A place's list is replaced and never altered, so later memories share those that stay.
        self.places: dict[Place, list[int]] = {seat: [] for seat in range(players)}
        self.places |= {PACK: [in_play] * in_play.bit_count(), TABLE: [], DISCARD: []}
        self._unions = {place: union(slots) for place, slots in self.places.items()}

    def after(self, notes: Sequence[Note]) -> "Memory":
        """A new memory, so that views on other threads can go on reading this one."""
        later = object.__new__(Memory)
        later.piles, later.in_play, later.seen = self.piles, self.in_play, self.seen
        later.one_of = self.in_play
        later.places, later._unions = self.places.copy(), self._unions.copy()
        for note in notes:
            later._learn(note)
        return later

    def knowing(self, place: Place, at: int, card: int) -> "Memory":
        """A new memory, in which a card that lies face down is known."""
        later = self.after([])
        later._pin(place, at, card)  # noqa: SLF001
        return later

    def _pin(self, place: Place, at: int, card: int) -> None:
        self._see(card)
        row = self.places[place].copy()
        row[at] = card
        self._set(place, row)

    def is_ordered(self, place: Place) -> bool:
        return self.piles or place in (PACK, TABLE)

    def all_known(self) -> list[int]:
        """For each place, the seats first: the cards once seen that can only be there."""
        somewhere = in_two_places = 0
        for cards in self._unions.values():
            in_two_places |= somewhere & cards
            somewhere |= cards
        placed = self.seen & ~in_two_places
        return [cards & placed for cards in self._unions.values()]

    def _learn(self, note: Note) -> None:
        _, kind, seat, cards, _, _, at, _ = note
        if route := note.route():
            self._move(note, *route)
        elif kind not in _TELLING:
            return
        elif kind == Kind.LACKS:
            self._set(seat, [slot & ~cards for slot in self.places[seat]])
        elif kind == Kind.ONE_OF:
            self.one_of = cards
        elif kind == Kind.SHUFFLED:
            pile = self.places[seat]
            self._set(seat, pile[:-at] + [union(pile[-at:])] * at)
        elif kind == Kind.TRUMP and seat == NOBODY:
            self._pin(PACK, at, cards)
        elif kind in _SHOWING:
            self._move(note, seat, seat)
        elif kind == Kind.HOLDS and cards:
            self._see(cards)
            self._set(seat, [1 << card for card in bits_of(cards)])

    def _set(self, place: Place, slots: list[int]) -> None:
        self.places[place], self._unions[place] = slots, reduce(or_, slots, 0)

    def _move(self, note: Note, source: Place, target: Place) -> None:
        slots, cards = self.places[source].copy(), note.cards
        shown = [cards] if cards.bit_count() == 1 else [1 << card for card in bits_of(cards)]
        possible = shown or [self.one_of] * note.size
        self.one_of = self.in_play
        if source == TABLE and note.at < 0:
            slots = [slot for slot in slots if not slot & cards]
        elif self.is_ordered(source):
            possible = [slots.pop(max(note.at, 0)) & among for among in possible]
        else:
            possible = [take_from_hand(slots, among) for among in possible]
        self._set(source, slots)
        if shown:
            self._see(cards)
        self.places[target] = self.places[target] + (shown or possible)
        self._unions[target] |= cards or union(possible)

    def _see(self, cards: int) -> None:
        """These cards are in sight, so they are nowhere else."""
        self.seen, others = self.seen | cards, ~cards
        for place, held in self._unions.items():
            if held & cards:
                self.places[place] = [slot & others for slot in self.places[place]]
                self._unions[place] = held & others


def take_from_hand(slots: list[int], among: int) -> int:
    """One of the cards `among` leaves a hand, and nobody can say from which slot.

    Of the slots that it could have left, all but one stay. Joining each with the next says so.
    """
    could = [slot for slot in slots if slot & among]
    if could and could.count(could[0]) == len(could):  # as is usual, it makes no difference which
        slots[:] = [slot for slot in slots if not slot & among] + could[1:]
        return could[0] & among
    could.sort()
    could.sort(key=int.bit_count)
    slots[:] = [slot for slot in slots if not slot & among] + [a | b for a, b in pairwise(could)]
    return union(could) & among


def extended(shared: list[Note], length: int, new: list[Note]) -> list[Note]:
    """A list that starts with the first `length` of these notes, and then the new ones.

    Copies of a game share one list for as long as they go the same way, and each reads only as
    far as its own length. Looking after appending makes that safe among threads.
    """
    if len(shared) == length:
        shared += new
    return shared if shared[length : length + len(new)] == new else shared[:length] + new


class SeenNotes:
    """The notes that one seat has seen. They only grow, so many views can share them."""

    __slots__ = ("__weakref__", "_blank", "_latest", "length", "notes", "opening")

    def __init__(self, blank: Memory) -> None:
        self.notes: list[Note] = []
        self.length = 0  # any later notes are another copy's
        self.opening: list[Note] = []  # those of the deal
        self._blank = blank
        self._latest = 0, blank

    def add(self, new: list[Note]) -> None:
        if not self.length:
            self.opening = [note for note in new if note.move == 0]
        self.notes = extended(self.notes, self.length, new)
        self.length += len(new)

    def memory(self, length: int) -> Memory:
        """After the first `length` notes."""
        learnt, memory = self._latest
        if learnt > length:
            return self._blank.after(self.notes[:length])
        if learnt < length:
            memory = memory.after(self.notes[learnt:length])
            self._latest = length, memory
        return memory

    def copy(self) -> "SeenNotes":
        twin = object.__new__(SeenNotes)
        twin._blank, twin._latest = self._blank, self._latest
        twin.notes, twin.length, twin.opening = self.notes, self.length, self.opening
        return twin
