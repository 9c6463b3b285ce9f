"""Find places for the unseen cards that agree with all that is known.

A kernel needs every card, so each move is made on such a layout. It is only a witness that the
move was possible: the next move starts again from the slots, and nothing is read from it.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from koloda.cards import CARDS, Card, bits_of, mask_of
from koloda.engine.events import Place
from koloda.engine.memory import union

T = TypeVar("T")
Slots = Mapping[Place, list[int]]  # as `Memory.places`
Layout = dict[Place, list[Card]]
Sets = Mapping[Place, int]
_Untried = list[tuple[Slots, Sets | None]]
Stray = tuple[int, int]  # a seat, and cards that it would have had to show if it held them all

Attempt = Callable[[Layout], tuple[T | None, Stray | None]]

_TRIES_A_TURN = 4
_MOST_TURNS = 600


def narrowed(slots: Slots, place: Place, holds: int = 0, lacks: int = 0) -> Slots:
    """Every card needs a slot, so one that is barred from all other places must be in this."""
    return {
        other: [slot & ~(lacks if other == place else holds) for slot in row]
        for other, row in slots.items()
    }


def certain(slots: Slots) -> dict[Place, int]:
    """For each place, the cards that can be nowhere else."""
    unions = {place: union(row) for place, row in slots.items()}
    somewhere = in_two_places = 0
    for cards in unions.values():
        in_two_places |= somewhere & cards
        somewhere |= cards
    return {place: cards & ~in_two_places for place, cards in unions.items()}


def match(slots: Slots, near: Sets | None = None) -> Layout | None:
    """A card for each slot, by augmenting paths, moving few from where they were; or None."""
    before = [(near or {}).get(place, 0) for place, row in slots.items() for _ in row]
    allowed = [slot for row in slots.values() for slot in row]
    holder: dict[int, int] = {}  # by card
    free, tried = union(allowed), 0

    def fill(slot: int) -> bool:
        nonlocal free, tried
        if cards := allowed[slot] & free:
            free ^= (card := cards & -cards)
            holder[card] = slot
            return True
        while cards := allowed[slot] & ~tried:
            tried |= (card := cards & -cards)
            if fill(holder[card]):
                holder[card] = slot
                return True
        return False

    empty = []
    for slot in sorted(range(len(allowed)), key=lambda slot: allowed[slot].bit_count()):
        if kept := allowed[slot] & free & before[slot]:
            free ^= kept & -kept
            holder[kept & -kept] = slot
        else:
            empty.append(slot)
    for slot in empty:
        tried = 0
        if not fill(slot):
            return None
    cards = iter(sorted(holder, key=holder.__getitem__))
    return {
        place: [CARDS[next(cards).bit_length() - 1] for _ in row] for place, row in slots.items()
    }


def search(ways: Iterable[Slots], attempt: Attempt[T], near: Sets | None = None) -> T | None:
    """What `attempt` makes of the first layout that suits it and has no stray cards.

    The ways take turns, so that a hopeless one does not use up all the tries.
    """
    fresh, begun = iter(ways), deque[_Untried]()
    for _ in range(_MOST_TURNS):
        untried = (
            [(way, near)] if (way := next(fresh, None)) else begun.popleft() if begun else None
        )
        if untried is None:
            break
        for _ in range(_TRIES_A_TURN):
            if untried and (found := _try_next(untried, attempt)):
                return found
        if untried:
            begun.append(untried)
    return None


def _try_next(untried: _Untried, attempt: Attempt[T]) -> T | None:
    slots, near = untried.pop()
    layout = match(slots, near)
    found, stray = attempt(layout) if layout else (None, None)
    if layout and stray:
        (seat, cards), near = stray, {place: mask_of(row) for place, row in layout.items()}
        for card in bits_of(cards & union(slots[seat])):
            untried.append((narrowed(slots, seat, lacks=1 << card), near))
            slots = narrowed(slots, seat, holds=1 << card)
    return found
