"""What a net is told in both Fool games: all that the mover knows just after a move."""

from typing import Any

from koloda.engine.bits import (
    ALL_CLUBS,
    BLACK_JOKER,
    BOTH_JOKERS,
    RED_JOKER,
    SPADES,
    bit,
    count,
    has,
    highest,
    joker_like,
    left_of,
    repeated,
    right_of,
    same_ranks,
    whole_suit,
)
from koloda.engine.facts import (
    Facts,
    amount,
    below_any,
    clear,
    each_card,
    flags,
    in_order,
    one_of,
    order_suits,
)
from koloda.engine.jit import kernel
from koloda.games.fool.kernel import ADD, beating

World = Any  # a State with a PublicKnowledge
_TRUMPS = ALL_CLUBS  # once the suits are in order


@kernel
def take_seat(world: World, facts: Facts, seat: int) -> None:
    """Trumps first, then any suit that a house rule sets apart."""
    second = -1
    if world.spades_only and world.trump != SPADES:
        second = SPADES
    elif world.in_play & BOTH_JOKERS:
        second = SPADES - world.trump  # the other of the trumps' colour
    order_suits(facts, world.hands[seat], world.trump, second)


@kernel
def as_seen(world: World, facts: Facts, cards: int) -> int:
    """With the suits in order, and the joker of the trumps' colour first."""
    ordered = in_order(facts, cards)
    if joker_like(world.trump) == RED_JOKER:
        ordered ^= BOTH_JOKERS * (has(cards, BLACK_JOKER) != has(cards, RED_JOKER))
    return ordered


@kernel
def describe_fool(
    world: World, facts: Facts, seat: int, side: int, held_before: int, hand_size: int
) -> int:
    """Cards that the move has just drawn count as unseen: the mover chose without them."""
    others = world.playing & ~bit(seat)
    left, right = left_of(others, seat), right_of(others, seat)
    mine = world.hands[seat] & (held_before | world.exposed)
    just_drawn = count(world.hands[seat] & ~mine)
    under_pack = bit(world.trump_card) if world.pack else 0
    known = world.exposed & ~(mine | world.table | world.discard | under_pack)
    unseen = world.in_play & ~(mine | world.exposed | world.discard)
    at_left = world.hands[left] & known
    if left == right and world.pack <= 1 and not just_drawn:  # there is nowhere else
        at_left, known, unseen = at_left | unseen, known | unseen, 0
    at_right = world.hands[right] & known & ~at_left
    unlikely = unseen & world.unlikely[left]

    at = clear(facts)
    at = each_card(facts, at, as_seen(world, facts, at_right))
    at = each_card(facts, at, as_seen(world, facts, known & ~at_left & ~at_right))
    at = each_card(facts, at, as_seen(world, facts, world.unbeaten))
    at = each_card(facts, at, as_seen(world, facts, under_pack))
    at = each_card(facts, at, as_seen(world, facts, unlikely))
    at = each_card(facts, at, as_seen(world, facts, unseen & world.doubtful[left] & ~unlikely))
    at = describe_cards(
        facts,
        at,
        as_seen(world, facts, mine),
        as_seen(world, facts, at_left),
        as_seen(world, facts, unseen),
        as_seen(world, facts, world.table),
        as_seen(world, facts, known | unseen | under_pack),
    )
    at = amount(facts, at, world.pack >> 1, 20)
    at = one_of(facts, at, world.pack, 16)
    at = amount(facts, at, just_drawn, 6)
    at = amount(facts, at, count(world.hands[seat]), 16)
    at = amount(facts, at, count(world.hands[left]), 16)
    at = amount(facts, at, count(world.hands[left] & ~at_left), 6)
    at = amount(facts, at, world.drawn[left] >> 1, 12)
    at = amount(facts, at, world.hoarded[left], 2)
    at = amount(facts, at, world.withheld[left], 3)
    at = describe_bout(world, facts, at, seat, left, right, mine, known, unseen)
    at = describe_refill(world, facts, at, seat, hand_size)
    return describe_company(world, facts, at, seat, side, left, right)


@kernel
def describe_cards(
    facts: Facts, at: int, mine: int, at_left: int, unseen: int, table: int, elsewhere: int
) -> int:
    """Where each card is, and how it stands to the others of its suit and rank."""
    theirs = at_left | unseen
    at = each_card(facts, at, mine)
    at = each_card(facts, at, at_left)
    at = each_card(facts, at, unseen)
    at = each_card(facts, at, table)
    at = each_card(facts, at, repeated(mine))
    at = each_card(facts, at, repeated(at_left))
    at = each_card(facts, at, mine & ~below_any(theirs))
    at = each_card(facts, at, mine & below_any(at_left))
    at = each_card(facts, at, theirs & ~below_any(mine))
    at = each_card(facts, at, mine & same_ranks(at_left))
    at = each_card(facts, at, mine & ~same_ranks(theirs))
    at = each_card(facts, at, (mine | theirs) & same_ranks(table))
    at = amount(facts, at, count(mine & _TRUMPS), 6)
    at = amount(facts, at, count(at_left & _TRUMPS), 4)
    at = amount(facts, at, count(unseen & _TRUMPS), 8)
    at = amount(facts, at, count(same_ranks(mine & ~_TRUMPS)) >> 2, 8)

    # Whose are the best trumps that are left, whatever their ranks.
    trumps, own, lefts = (mine | elsewhere) & _TRUMPS, 0, 0
    for place in range(8):
        best = trumps & bit(highest(trumps | 1))
        own |= (best & mine != 0) << place
        lefts |= (best & at_left != 0) << place
        trumps ^= best
    return flags(facts, at, own | lefts << 8, 16)


@kernel
def bearing(seat: int, me: int, left: int, right: int) -> int:
    return 0 if seat == me else 1 if seat == left else 2 if seat == right else 3


@kernel
def describe_bout(
    world: World,
    facts: Facts,
    at: int,
    seat: int,
    left: int,
    right: int,
    mine: int,
    known: int,
    unseen: int,
) -> int:
    defending = world.defender == seat
    defender = bearing(world.defender, seat, left, right)
    at = one_of(facts, at, world.phase * 4 + defender, 16)
    at = one_of(facts, at, bearing(world.leader, seat, left, right) * 4 + defender, 16)
    turn = bearing(world.turn, seat, left, right)
    at = one_of(facts, at, turn * 2 + (world.interjector == seat), 8)
    at = one_of(facts, at, world.laid * 2 + defending, 14)

    # What could still be thrown in, and what could beat the last card.
    ranks = same_ranks(world.table)
    covers = beating(world, highest(world.unbeaten)) if world.unbeaten else 0
    theirs = world.hands[world.defender] & known
    at = one_of(facts, at, count(mine & ranks) * 2 + defending, 10)
    at = one_of(facts, at, count(known & ranks) * 2 + defending, 8)
    at = one_of(facts, at, count(unseen & ranks) * 2 + defending, 16)
    at = amount(facts, at, count((mine if defending else theirs) & covers), 3)
    at = amount(facts, at, count(theirs & covers & ~whole_suit(world.trump)), 1)
    return amount(facts, at, count(unseen & covers & ~whole_suit(world.trump)), 6)


@kernel
def describe_refill(world: World, facts: Facts, at: int, seat: int, hand_size: int) -> int:
    """Were the bout to end now: what is left of the pack, and who draws the trump under it."""
    after_leader = world.pack - max(0, hand_size - count(world.hands[world.leader]))
    left_over = after_leader
    if world.phase != ADD:
        left_over -= max(0, hand_size - count(world.hands[world.defender]))
    last_to_draw = world.leader if after_leader <= 0 else world.defender
    runs_out = world.pack > 0 and left_over <= 0
    at = one_of(facts, at, max(left_over, -4) + 4 if world.pack else 9, 10)
    return one_of(facts, at, runs_out * (1 + (last_to_draw == seat)), 3)


@kernel
def describe_company(
    world: World, facts: Facts, at: int, seat: int, side: int, left: int, right: int
) -> int:
    """Nothing, unless three or more are still playing."""
    partners = side & world.playing & ~bit(seat)
    most = with_partners = partners_cards = beside = defenders = rights = 0
    if left != right:
        for other in range(world.players):
            cards = count(world.hands[other])
            if has(partners, other):
                with_partners += cards
                partners_cards |= world.hands[other] & world.exposed
            elif other != seat:
                most = max(most, cards)
        beside = has(partners, world.defender) + 2 * has(partners, left) + 4 * has(partners, right)
        defenders, rights = count(world.hands[world.defender]), count(world.hands[right])
    at = amount(facts, at, count(world.playing) - 2, 5)
    at = amount(facts, at, rights, 10)
    at = amount(facts, at, most, 14)
    at = amount(facts, at, with_partners, 14)
    at = amount(facts, at, count(partners_cards & whole_suit(world.trump)), 3)
    at = amount(facts, at, defenders, 6)
    return flags(facts, at, beside, 3)
