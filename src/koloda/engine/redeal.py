"""Deal unseen cards into slots, each of which allows only some of them."""

from koloda.engine.bits import bit, count, has, lowest, without_lowest
from koloda.engine.chance import Dice, any_of, roll_below, warm_up
from koloda.engine.jit import kernel
from koloda.engine.layout import Cards, CardsPerCard, Count, SmallPerCard

_SWAPS_A_SLOT = 20
_MOST_SWAPS = 20_000
_MOST_DEALS = 1_000


class Slots(Dice):
    cards: Cards
    size: Count
    allowed: CardsPerCard  # by slot, the fewest first
    place: SmallPerCard  # by slot: its hand, the pack or the table
    at: SmallPerCard  # by slot: where in that place
    apart: CardsPerCard  # by card: those that it may not share a place with
    certain: CardsPerCard  # by place: the cards known to be there, which have no slot here
    held: CardsPerCard  # by place
    card_in: SmallPerCard  # by slot: the answer
    slot_of: SmallPerCard  # by card
    wanted_by: SmallPerCard  # by card


@kernel
def reach(slots: Slots, slot: int, reached: int) -> int:
    """The further cards that a slot would accept."""
    further = unmarked = slots.allowed[slot] & ~reached
    while unmarked:
        slots.wanted_by[lowest(unmarked)] = slot
        unmarked = without_lowest(unmarked)
    return further


@kernel
def fill(slots: Slots, slot: int, unused: int) -> int:
    """Give a slot a card, passing others along if all of its own are taken.

    Returns the cards still unused.
    """
    reached = untried = reach(slots, slot, 0)
    while untried and not reached & unused:
        tried = any_of(slots, untried)
        further = reach(slots, slots.slot_of[tried], reached)
        reached |= further
        untried = untried & ~bit(tried) | further
    if not reached & unused:
        return unused
    card = any_of(slots, reached & unused)
    unused &= ~bit(card)
    while True:
        taker = slots.wanted_by[card]
        given_up = slots.card_in[taker]
        slots.card_in[taker], slots.slot_of[card] = card, taker
        if taker == slot:
            return unused
        card = given_up


@kernel
def clashes(slots: Slots, card: int, place: int, leaving: int) -> int:
    return count(slots.apart[card] & slots.held[place] & ~bit(leaving))


@kernel
def mix(slots: Slots, swaps_a_slot: int) -> bool:
    """Swap cards at random, to even out the deal and to part those that must be apart."""
    total = 0
    for place in range(len(slots.held)):
        slots.held[place] = slots.certain[place]
    for slot in range(slots.size):
        card, place = slots.card_in[slot], slots.place[slot]
        total += clashes(slots, card, place, card)
        slots.held[place] |= bit(card)
    for swap in range(_MOST_SWAPS):
        if total == 0 and swap >= swaps_a_slot * slots.size:
            break
        one, two = roll_below(slots, slots.size), roll_below(slots, slots.size)
        a, b = slots.card_in[one], slots.card_in[two]
        here, there = slots.place[one], slots.place[two]
        if not (has(slots.allowed[one], b) and has(slots.allowed[two], a)):
            continue
        if here != there:
            change = clashes(slots, b, here, a) - clashes(slots, a, here, a)
            change += clashes(slots, a, there, b) - clashes(slots, b, there, b)
            # While cards still clash, a rare step back gets out of a corner.
            if change > 0 and (total == 0 or roll_below(slots, 64) > 0):
                continue
            total += change
            slots.held[here] ^= bit(a) | bit(b)
            slots.held[there] ^= bit(a) | bit(b)
        slots.card_in[one], slots.card_in[two] = b, a
    return total == 0


@kernel
def fill_all(slots: Slots) -> bool:
    unused = slots.cards
    for slot in range(slots.size):
        unused = fill(slots, slot, unused)
    return unused == 0


def redeal(slots: Slots) -> bool:
    warm_up(slots)
    for _ in range(_MOST_DEALS):
        if not fill_all(slots):
            return False
        if mix(slots, _SWAPS_A_SLOT):
            return True
    return False
