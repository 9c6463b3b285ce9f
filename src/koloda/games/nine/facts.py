"""What a net is told in Nine: all that the mover knows just after a move, but for passes."""

from koloda.engine.bits import NINE, card_of, count, first_bits, left_of, whole_rank
from koloda.engine.facts import (
    Facts,
    amount,
    below_any,
    clear,
    each_card,
    flags,
    in_order,
    order_suits,
)
from koloda.engine.jit import kernel, subroutine
from koloda.games.nine import RULES
from koloda.games.nine.kernel import ONE_LEFT, State, wanted

_MOST_RIVALS = RULES.players[-1] - 1


@kernel
def take_seat(world: State, facts: Facts, seat: int) -> None:
    order_suits(facts, world.hands[seat], -1, -1)


@kernel
def above_any(cards: int) -> int:
    higher = cards << 4
    for ranks in (1, 2, 4):
        higher |= higher << 4 * ranks
    return higher


@subroutine
def describe(world: State, facts: Facts, seat: int, held_before: int) -> int:
    mine = in_order(facts, world.hands[seat])
    theirs = in_order(facts, world.in_play & ~world.table) & ~mine
    playable = in_order(facts, wanted(world))
    low, nines = first_bits(card_of(NINE, 0)), whole_rank(NINE)
    needed = below_any(mine & ~low) & ~low | above_any(mine & low) & (low | nines)
    held_up = above_any(mine & ~low) | below_any(mine & (low | nines))

    at = clear(facts)
    at = each_card(facts, at, mine)
    at = each_card(facts, at, theirs)
    at = each_card(facts, at, playable)
    at = each_card(facts, at, theirs & needed)
    at = each_card(facts, at, theirs & held_up)
    at = amount(facts, at, count(mine), 18)
    at = amount(facts, at, count(mine & playable), 8)
    at = amount(facts, at, count(theirs & playable), 8)
    at = amount(facts, at, count(theirs & needed), 24)
    at = amount(facts, at, count(theirs & held_up), 24)
    at = amount(facts, at, count(world.playing) - 1, _MOST_RIVALS)
    rival = seat
    for place in range(_MOST_RIVALS):
        rival = left_of(world.playing, rival)
        cards = count(world.hands[rival]) if place + 1 < count(world.playing) else 0
        at = amount(facts, at, cards, 18)
        at = amount(facts, at, cards - count(mine) + 5 if cards else 0, 9)
    return flags(facts, at, world.ends == ONE_LEFT, 1)
