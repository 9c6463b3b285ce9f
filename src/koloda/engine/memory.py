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


def union(slots: Iterable[int]) -> int:
    return reduce(or_, slots, 0)


class Memory:
    __slots__ = ("in_play", "one_of", "piles", "places", "seen")

    def __init__(self, players: int, in_play: int, piles: bool) -> None:
        self.piles = piles  # hands keep their order, and are played from the top
        self.in_play = in_play
        self.seen = 0
        self.one_of = in_play
        self.places: dict[Place, list[int]] = {seat: [] for seat in range(players)}
        self.places |= {PACK: [in_play] * in_play.bit_count(), TABLE: [], DISCARD: []}

    def after(self, notes: Sequence[Note]) -> "Memory":
        """A new memory, so that views on other threads can go on reading this one."""
        later = object.__new__(Memory)
        later.piles, later.in_play, later.seen = self.piles, self.in_play, self.seen
        later.one_of = self.in_play
        later.places = {place: slots.copy() for place, slots in self.places.items()}
        for note in notes:
            later._learn(note)
        return later

    def is_ordered(self, place: Place) -> bool:
        return self.piles or place in (PACK, TABLE)

    def all_known(self) -> list[int]:
        """For each place, the seats first: the cards once seen that can only be there."""
        somewhere = in_two_places = 0
        unions = [reduce(or_, slots, 0) for slots in self.places.values()]
        for cards in unions:
            in_two_places |= somewhere & cards
            somewhere |= cards
        return [cards & ~in_two_places & self.seen for cards in unions]

    def _learn(self, note: Note) -> None:
        if route := note.route():
            self._move(note, *route)
        elif note.kind == Kind.LACKS:
            self.places[note.seat] = [slot & ~note.cards for slot in self.places[note.seat]]
        elif note.kind == Kind.ONE_OF:
            self.one_of = note.cards
        elif note.kind == Kind.SHUFFLED:
            pile = self.places[note.seat]
            pile[-note.at :] = [union(pile[-note.at :])] * note.at
        elif note.kind == Kind.TRUMP and note.seat == NOBODY:
            self._see(note.cards)
            self.places[PACK][note.at] = note.cards
        elif note.kind in (Kind.TRUMP, Kind.SHOW):
            self._move(note, note.seat, note.seat)
        elif note.kind == Kind.HOLDS and note.cards:
            self._see(note.cards)
            self.places[note.seat] = [1 << card for card in bits_of(note.cards)]

    def _move(self, note: Note, source: Place, target: Place) -> None:
        slots = self.places[source]
        shown = [1 << card for card in bits_of(note.cards)]
        possible = shown or [self.one_of] * note.size
        self.one_of = self.in_play
        if source == TABLE and note.at < 0:
            self.places[TABLE] = [slot for slot in slots if not slot & note.cards]
        elif self.is_ordered(source):
            possible = [slots.pop(max(note.at, 0)) & among for among in possible]
        else:
            possible = [_take_from_hand(slots, among) for among in possible]
        if shown:
            self._see(note.cards)
        self.places[target] += shown or possible

    def _see(self, cards: int) -> None:
        """These cards are in sight, so they are nowhere else."""
        self.seen, others = self.seen | cards, ~cards
        for place, slots in self.places.items():
            if slots and place != DISCARD and reduce(or_, slots) & cards:
                slots[:] = [slot & others for slot in slots]


def _take_from_hand(slots: list[int], among: int) -> int:
    """One of the cards `among` leaves a hand, and nobody can say from which slot.

    Of the slots that it could have left, all but one stay. Joining each with the next says so.
    """
    could = sorted([slot for slot in slots if slot & among])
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

    __slots__ = ("__weakref__", "_blank", "_latest", "length", "notes")

    def __init__(self, blank: Memory) -> None:
        self.notes: list[Note] = []
        self.length = 0  # any later notes are another copy's
        self._blank = blank
        self._latest = 0, blank

    def add(self, new: list[Note]) -> None:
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
        twin.notes, twin.length = self.notes, self.length
        return twin
