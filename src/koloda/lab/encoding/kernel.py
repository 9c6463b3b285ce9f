"""Write observations. One kernel serves every game, by following a plan of its features.

It is given sights and `KnownCards`, and neither has room for a hidden card. It writes a feature
for all of them before the next, so that the plan is read once and the inner loops hardly branch.
"""

import ctypes
from typing import Annotated

from koloda.engine.bits import FIRST_WORD, bit, first_bits, has
from koloda.engine.jit import kernel
from koloda.engine.layout import Count
from koloda.engine.state import NOBODY
from koloda.lab.encoding.known_cards import KnownCards, held_by, known_cards_size, possible
from koloda.lab.pointers import BITS_PUT, further, int8_at, int32_at, int64_at, put_bits, put_byte

# In the order of an observation. The narrow ones spill into what is written after them.
SHAPES = ("number", "one_of", "seat", "seats", "cards", "card", "row")
NUMBER, ONE_OF, SEAT, SEATS, CARDS, CARD, ROW = range(len(SHAPES))
MOST_FEATURES = 32
NO_FIELD = -1

PerFeature = Annotated[list[int], ctypes.c_int32 * MOST_FEATURES]


class Plan:
    players: Count
    width: Count
    cards: Count  # 52, or 54 with jokers
    actions: Count
    features: Count
    shape: PerFeature

    # Where things lie in an observation, which starts with the counts
    place: PerFeature
    known: Count
    possible: Count

    # Where fields lie in a sight
    sight_size: Count
    field: PerFeature
    start: PerFeature
    stop: PerFeature
    in_play: Count
    turn: Count
    hand: Count
    legal: Count
    seat: Count
    counts: Count


@kernel
def payoff(losers: int, seat: int) -> int:
    return 0 if not losers else -1 if has(losers, seat) else 1


@kernel
def numbered(actions: int, cards: int) -> int:
    """A kernel's actions as the lab numbers them: without jokers, the words follow the aces."""
    return actions & first_bits(cards) | actions >> FIRST_WORD << cards


@kernel
def kernel_action(number: int, cards: int) -> int:
    return number + (FIRST_WORD - cards) * (number >= cards)


@kernel
def put_wide(out: int, bits: int, width: int) -> None:
    """Two halves that overlap, so that nothing spills."""
    put_bits(out, bits)
    put_bits(out + width - BITS_PUT, bits >> (width - BITS_PUT))


@kernel
def clockwise(own: int, step: int, players: int) -> int:
    """An onlooker counts from seat 0."""
    seat = max(own, 0) + step
    return seat - players * (seat >= players)


@kernel
def counted_from(own: int, seats: int, players: int) -> int:
    own = max(own, 0)
    return (seats >> own | seats << (players - own)) & first_bits(players)


@kernel
def write_feature(plan: Plan, n: int, rows: int, sights: int, outs: int) -> None:
    shape, field, start, stop = plan.shape[n], plan.field[n], plan.start[n], plan.stop[n]
    players, own, size, width = plan.players, plan.seat, plan.sight_size, plan.width
    deck = plan.cards
    sight, out, end = sights, outs + plan.place[n], sights + rows * size
    while sight < end:
        if shape == CARDS:
            put_wide(out, int64_at(sight + field), deck)
        elif shape == NUMBER:
            put_byte(out, int8_at(sight + field))
        elif shape == ONE_OF:
            put_bits(out, bit(int8_at(sight + field)))
        elif shape <= SEATS:
            named = int8_at(sight + field)
            seats = int32_at(sight + field) if shape == SEATS else bit(named - NOBODY) >> 1
            put_bits(out, counted_from(int8_at(sight + own), seats, players))
        else:
            at, until = 0 if start == NO_FIELD else int8_at(sight + start), int8_at(sight + stop)
            cards = bit(int8_at(sight + field + at) & 63) * (at < until)
            while shape == ROW and at + 1 < until:
                at += 1
                cards |= bit(int8_at(sight + field + at))
            put_wide(out, cards, deck)
        sight, out = sight + size, out + width


def encode(
    plan: Plan, rows: int, sights: int, all_known: KnownCards, outs: int, masks: int
) -> None:
    players, size, width, actions = plan.players, plan.sight_size, plan.width, plan.actions
    deck = plan.cards
    for n in range(plan.features):
        write_feature(plan, n, rows, sights, outs)
    for row in range(rows):
        sight, out = sights + row * size, outs + row * width
        own, known_cards = (
            int8_at(sight + plan.seat),
            further(all_known, row * known_cards_size(players)),
        )
        unseen = int64_at(sight + plan.in_play) & ~int64_at(sight + plan.hand)
        for step in range(players):
            seat = clockwise(own, step, players)
            count = int8_at(sight + plan.counts + seat)
            put_byte(out + step, count)
            put_wide(out + plan.known + step * deck, held_by(known_cards, seat), deck)
            if step:
                cards = possible(known_cards, seat, count, unseen)
                put_wide(out + plan.possible + (step - 1) * deck, cards, deck)
        legal = int64_at(sight + plan.legal) if own == int8_at(sight + plan.turn) else 0
        put_wide(masks + row * actions, numbered(legal, deck), actions)
