"""What a net is told in Prostoy."""

from koloda.engine.bits import count, count_pairs
from koloda.engine.facts import Facts, amount, flags
from koloda.engine.jit import kernel, subroutine
from koloda.games.fool import facts as fool
from koloda.games.fool.facts import World
from koloda.games.prostoy.kernel import HAND_SIZE, UNBEATEN


@kernel
def take_seat(world: World, facts: Facts, seat: int) -> None:
    fool.take_seat(world, facts, seat)


@subroutine
def describe(world: World, facts: Facts, seat: int, held_before: int) -> int:
    at = fool.describe_fool(world, facts, seat, 0, held_before, HAND_SIZE)
    at = amount(facts, at, count_pairs(world.hands[seat] & held_before), 4)
    at = amount(facts, at, count(world.given_up), 3)
    at = flags(facts, at, world.takes == UNBEATEN, 1)
    return flags(facts, at, not world.swap_six, 1)
