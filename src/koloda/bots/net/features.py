"""What a net is shown: all that the mover knows just after a move, as a list of facts.

A fact is the number of a row of weights. Changing their meaning calls for new nets.
"""

import ctypes
from typing import Annotated

from koloda.bots.search.world import World, allies, variant
from koloda.engine.bits import (
    ALL_CLUBS,
    SIX,
    above,
    bit,
    count,
    has,
    highest,
    left_of,
    lowest,
    rank_of,
    right_of,
    same_ranks,
    suit_of,
    whole_rank,
    whole_suit,
    without_lowest,
)
from koloda.engine.jit import kernel, subroutine
from koloda.engine.layout import Count
from koloda.games.fool.kernel import beating

CARDS = 36
LOWEST_CARD = SIX * 4
FACTS = 920  # rows that `describe` uses, at most
MOST_FACTS = 160  # true at once


class Facts:
    facts: Annotated[list[int], ctypes.c_int16 * MOST_FACTS]
    suit_place: Annotated[list[int], ctypes.c_int8 * 4]
    size: Count
    next_row: Count


@kernel
def order_suits(facts: Facts, hand: int, trump: int) -> None:
    """Trumps first, then the mover's longest suit: deals that differ only so look the same."""
    for suit in range(4):
        place = 0 if suit == trump else 1
        for other in range(4):
            if suit != trump and other != trump:
                place += suit_strength(hand, other) > suit_strength(hand, suit)
        facts.suit_place[suit] = place


@kernel
def suit_strength(hand: int, suit: int) -> int:
    cards = hand >> suit & ALL_CLUBS
    return count(cards) << 56 | cards << 2 | suit


@kernel
def state_fact(facts: Facts, row: int) -> None:
    facts.facts[facts.size] = facts.next_row + row
    facts.size += 1


@kernel
def one_of(facts: Facts, value: int, values: int) -> None:
    """A number, of which the last of `values` stands for all greater ones."""
    state_fact(facts, min(value, values - 1))
    facts.next_row += values


@kernel
def each_card(facts: Facts, cards: int) -> None:
    while cards:
        card = lowest(cards)
        state_fact(facts, (card - LOWEST_CARD & ~3) + facts.suit_place[suit_of(card)])
        cards = without_lowest(cards)
    facts.next_row += CARDS


@kernel
def each_rank(facts: Facts, cards: int, trumps: int) -> None:
    """How many of each rank there are, and whether the trump is one."""
    while cards:
        rank = rank_of(lowest(cards))
        alike = cards & whole_rank(rank)
        state_fact(facts, (rank - SIX) * 8 + count(alike & ~trumps) * 2 + count(alike & trumps))
        cards &= ~alike
    facts.next_row += 9 * 8


@kernel
def each_trump(facts: Facts, own: int, others: int) -> None:
    """For each trump held, how many higher ones the others may have."""
    while own:
        state_fact(facts, count(above(lowest(own)) & others))
        own = without_lowest(own)
    facts.next_row += 9


@kernel
def bearing(seat: int, me: int, left: int, right: int) -> int:
    return 0 if seat == me else 1 if seat == left else 2 if seat == right else 3


@subroutine
def describe(facts: Facts, world: World, seat: int, held_before: int) -> None:
    """Cards that the move has just drawn count as unseen: the mover chose without them."""
    others = world.playing & ~bit(seat)
    left, right = left_of(others, seat), right_of(others, seat)
    trumps = whole_suit(world.trump)
    mine = world.hands[seat] & (held_before | world.exposed)
    just_drawn = count(world.hands[seat] & ~mine)
    under_pack = bit(world.trump_card) if world.pack else 0
    known = world.exposed & ~(mine | world.table | world.discard | under_pack)
    unseen = world.in_play & ~(mine | world.exposed | world.discard)
    at_left = world.hands[left] & known
    if left == right and not world.pack and not just_drawn:  # there is nowhere else
        at_left, known, unseen = at_left | unseen, known | unseen, 0
    at_right = world.hands[right] & known & ~at_left

    facts.size = facts.next_row = 0
    each_card(facts, mine)
    each_card(facts, at_left)
    each_card(facts, at_right)
    each_card(facts, known & ~at_left & ~at_right)
    each_card(facts, world.unbeaten)
    each_card(facts, world.table & ~world.unbeaten)
    each_card(facts, under_pack)
    each_card(facts, unseen & ~world.unlikely[left] & ~world.doubtful[left])
    each_card(facts, unseen & world.unlikely[left])
    each_card(facts, unseen & world.doubtful[left] & ~world.unlikely[left])
    each_rank(facts, mine, trumps)
    each_rank(facts, at_left, trumps)
    each_trump(facts, mine & trumps, known | unseen | under_pack)

    one_of(facts, world.pack, 27)
    one_of(facts, just_drawn, 7)
    one_of(facts, count(world.hands[seat]), 19)
    one_of(facts, count(world.hands[left]), 19)
    one_of(facts, count(world.hands[left] & ~at_left), 7)
    one_of(facts, count(mine & trumps), 7)
    one_of(facts, count(at_left & trumps), 5)
    one_of(facts, count(unseen & trumps), 9)
    one_of(facts, variant(world) * 7 + count(others), 28)
    describe_bout(facts, world, seat, left, right, mine, known, unseen)
    if left != right:
        describe_company(facts, world, seat, left, right)


@kernel
def describe_bout(
    facts: Facts, world: World, seat: int, left: int, right: int, mine: int, known: int, unseen: int
) -> None:
    leader = bearing(world.leader, seat, left, right)
    defender = bearing(world.defender, seat, left, right)
    one_of(facts, (world.phase * 4 + leader) * 4 + defender, 64)
    one_of(facts, bearing(world.turn, seat, left, right) * 2 + (world.interjector == seat), 8)
    one_of(facts, world.laid * 2 + (defender == 0), 14)

    # What could still be thrown in, and what could beat the last card.
    ranks = same_ranks(world.table)
    covers = beating(world, highest(world.unbeaten)) if world.unbeaten else 0
    theirs = world.hands[world.defender] & known
    one_of(facts, count(mine & ranks) * 2 + (defender == 0), 10)
    one_of(facts, count(known & ranks) * 2 + (defender == 0), 8)
    one_of(facts, count(unseen & ranks) * 2 + (defender == 0), 16)
    one_of(facts, count((mine if defender == 0 else theirs) & covers), 4)
    one_of(facts, count(unseen & covers & ~whole_suit(world.trump)), 7)


@kernel
def describe_company(facts: Facts, world: World, seat: int, left: int, right: int) -> None:
    """Only with three or more still playing."""
    partners = allies(world, seat) & world.playing & ~bit(seat)
    most = with_partners = 0
    for other in range(world.players):
        cards = count(world.hands[other])
        if has(partners, other):
            with_partners += cards
        elif other != seat:
            most = max(most, cards)
    one_of(facts, count(world.hands[right]), 15)
    one_of(facts, most, 19)
    one_of(facts, with_partners, 16)
    one_of(
        facts, has(partners, world.defender) + 2 * has(partners, left) + 4 * has(partners, right), 8
    )
    one_of(facts, count(world.hands[world.defender]), 9)
