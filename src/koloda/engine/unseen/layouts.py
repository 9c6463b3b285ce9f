"""Find places for the unseen cards that agree with all that is known.

A kernel needs every card, so each move is made on such a layout. It is only a witness that the
move was possible: the next move starts again from the slots, and nothing is read from it.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar

from koloda.cards import CARDS, Card, bits_of
from koloda.engine.events import Place
from koloda.engine.memory import union

T = TypeVar("T")
Slots = Mapping[Place, list[int]]  # as `Memory.places`
Layout = dict[Place, list[Card]]
Stray = tuple[int, int]  # a seat, and cards that it would have had to show if it held them all

_MOST_TRIES = 3_000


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


def match(slots: Slots) -> Layout | None:
    """A card for each slot, by augmenting paths; None if there is no way."""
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

    for slot in sorted(range(len(allowed)), key=lambda slot: allowed[slot].bit_count()):
        tried = 0
        if not fill(slot):
            return None
    cards = iter(sorted(holder, key=holder.__getitem__))
    return {
        place: [CARDS[next(cards).bit_length() - 1] for _ in row] for place, row in slots.items()
    }


def search(slots: Slots, attempt: Callable[[Layout], tuple[T | None, Stray | None]]) -> T | None:
    """What `attempt` makes of the first layout in which it finds no stray cards."""
    untried = [slots]
    for _ in range(_MOST_TRIES):
        if not untried:
            break
        if (layout := match(slots := untried.pop())) is None:
            continue
        found, stray = attempt(layout)
        if stray is None:
            return found
        seat, cards = stray
        for card in bits_of(cards & union(slots[seat])):
            untried.append(narrowed(slots, seat, lacks=1 << card))
            slots = narrowed(slots, seat, holds=1 << card)
    return None
