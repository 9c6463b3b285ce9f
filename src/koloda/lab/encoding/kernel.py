"""Write observations. One kernel serves every game, by following a plan of its features.

It is given a sight and a recall, and neither has room for a hidden card.
"""

import ctypes
from typing import Annotated

from koloda.engine.bits import bit, count, first_bits
from koloda.engine.jit import kernel
from koloda.engine.layout import MOST_CARDS, Count
from koloda.engine.state import NOBODY
from koloda.lab.encoding.recall import Recall, held_by, possible
from koloda.lab.raw import int8_at, int32_at, int64_at, put_bits, put_byte

# Features are laid out shape by shape. The loops over them are not counted ones: LLVM would
# unroll those, which for two or three turns costs more than it saves.
SHAPES = ("cards", "row", "one_of", "seat", "seats", "number")
CARDS, ROW, ONE_OF, SEAT, SEATS, NUMBER = range(len(SHAPES))
MOST_FEATURES = 32
NO_FIELD = -1

PerFeature = Annotated[list[int], ctypes.c_int32 * MOST_FEATURES]


class Plan:
    players: Count
    width: Count
    actions: Count
    shape: PerFeature  # ending in a CARDS that is none
    most: PerFeature

    # Where fields lie in a sight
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
def write_hands(plan: Plan, sight: int, recall: Recall, own: int, out: int) -> int:
    """What each hand is known to hold, then what the others may hold, then their sizes."""
    players, counts = plan.players, sight + plan.counts
    unseen = int64_at(sight + plan.in_play) & ~int64_at(sight + plan.hand)
    out = put_bits(out, held_by(recall, own)) + MOST_CARDS
    seat = left(own, players)
    while seat != own:
        out = put_bits(out, held_by(recall, seat)) + MOST_CARDS
        seat = left(seat, players)
    seat = left(own, players)
    while seat != own:
        out = put_bits(out, possible(recall, seat, int8_at(counts + seat), unseen)) + MOST_CARDS
        seat = left(seat, players)
    while True:
        out = put_byte(out, int8_at(counts + seat)) + 1
        seat = left(seat, players)
        if seat == own:
            return out


@kernel
def left(seat: int, players: int) -> int:
    return (seat + 1) * (seat + 1 < players)


@kernel
def counted_from(own: int, seats: int, players: int) -> int:
    return (seats >> own | seats << (players - own)) & first_bits(players)


@kernel
def cards_in_row(plan: Plan, n: int, sight: int, most: int) -> int:
    at = 0 if plan.start[n] == NO_FIELD else int8_at(sight + plan.start[n])
    wanted, cards = min(most, int8_at(sight + plan.stop[n]) - at), 0
    while count(cards) < wanted:
        cards |= bit(int8_at(sight + plan.field[n] + at))
        at += 1
    return cards


def encode(plan: Plan, sight: int, recall: Recall, out: int, mask: int) -> None:
    """All is written in rising order, so whatever spills is written over."""
    seat, players, n = int8_at(sight + plan.seat), plan.players, 0
    own = max(seat, 0)
    out = write_hands(plan, sight, recall, own, out)
    while plan.shape[n] == CARDS:
        out, n = put_bits(out, int64_at(sight + plan.field[n])) + MOST_CARDS, n + 1
    while plan.shape[n] == ROW:
        out, n = put_bits(out, cards_in_row(plan, n, sight, plan.most[n])) + MOST_CARDS, n + 1
    while plan.shape[n] == ONE_OF:
        out, n = put_bits(out, bit(int8_at(sight + plan.field[n]))) + plan.most[n], n + 1
    while plan.shape[n] == SEAT:
        named = int8_at(sight + plan.field[n])
        seats = 0 if named == NOBODY else counted_from(own, bit(named), players)
        out, n = put_bits(out, seats) + players, n + 1
    while plan.shape[n] == SEATS:
        seats = counted_from(own, int32_at(sight + plan.field[n]), players)
        out, n = put_bits(out, seats) + players, n + 1
    while plan.shape[n] == NUMBER:
        out, n = put_byte(out, int8_at(sight + plan.field[n])) + 1, n + 1
    put_bits(mask, int64_at(sight + plan.legal) if seat == int8_at(sight + plan.turn) else 0)
