"""What a net is shown: a set of facts, each of which is a bit, and a row of the net's weights.

A game that has a net lists its facts in its module `facts`, with the functions here. Each takes
the place of its first fact, and gives the place after its last. Changing what a place means calls
for new nets.
"""

import ctypes
from typing import Annotated

from koloda.engine.bits import ALL_CLUBS, BOTH_JOKERS, bit, count, first_bits
from koloda.engine.jit import kernel
from koloda.engine.layout import MOST_CARDS

WORDS = 21
FACTS = 64 * WORDS
Words = Annotated[list[int], ctypes.c_int64 * WORDS]


class Facts:
    facts: Words
    suit_in_place: Annotated[list[int], ctypes.c_int64 * 4]


@kernel
def clear(facts: Facts) -> int:
    for word in range(WORDS):
        facts.facts[word] = 0
    return flags(facts, 0, 1, 1)  # always true: the first layer's bias


@kernel
def flags(facts: Facts, at: int, bits: int, width: int) -> int:
    word, place = at >> 6, at & 63
    facts.facts[word] |= bits << place
    if place + width > 64:
        facts.facts[word + 1] |= bits >> (64 - place)
    return at + width


@kernel
def one_of(facts: Facts, at: int, value: int, values: int) -> int:
    """A choice, of which the last of `values` stands for all later ones."""
    return flags(facts, at, bit(min(value, values - 1)), values)


@kernel
def amount(facts: Facts, at: int, value: int, most: int) -> int:
    """A number, as "at least one", "at least two" and so on, so that close ones look alike."""
    return flags(facts, at, first_bits(min(max(value, 0), most)), most)


@kernel
def each_card(facts: Facts, at: int, ordered: int) -> int:
    return flags(facts, at, ordered, MOST_CARDS)


@kernel
def order_suits(facts: Facts, hand: int, first: int, second: int) -> None:
    """These suits, unless -1, and then the longest: deals that differ only so look the same."""
    for suit in range(4):
        place, own = 0, _merit(hand, suit, first, second)
        for other in range(4):
            place += _merit(hand, other, first, second) > own
        facts.suit_in_place[place] = suit


@kernel
def _merit(hand: int, suit: int, first: int, second: int) -> int:
    cards = hand >> suit & ALL_CLUBS
    return (suit == first) << 61 | (suit == second) << 60 | count(cards) << 56 | cards << 2 | suit


@kernel
def in_order(facts: Facts, cards: int) -> int:
    """The same cards, with each suit moved to its place. Jokers stay."""
    ordered = cards & BOTH_JOKERS
    for place in range(4):
        ordered |= (cards >> facts.suit_in_place[place] & ALL_CLUBS) << place
    return ordered


@kernel
def below_any(cards: int) -> int:
    """The cards that are lower than one of these in its suit."""
    lower = (cards & ~BOTH_JOKERS) >> 4
    for ranks in (1, 2, 4, 8):
        lower |= lower >> 4 * ranks
    return lower
