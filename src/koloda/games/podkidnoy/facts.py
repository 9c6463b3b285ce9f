"""What a net is told in Podkidnoy."""

from koloda.engine.bits import SPADES, count, has
from koloda.engine.facts import Facts, amount, flags
from koloda.engine.jit import kernel, subroutine
from koloda.games.fool import facts as fool
from koloda.games.fool.facts import World
from koloda.games.podkidnoy import HAND_SIZE
from koloda.games.podkidnoy.kernel import ALL, attack_limit, side_of


@kernel
def take_seat(world: World, facts: Facts, seat: int) -> None:
    fool.take_seat(world, facts, seat)


@subroutine
def describe(world: World, facts: Facts, seat: int, held_before: int) -> int:
    at = fool.describe_fool(world, facts, seat, side_of(world, seat), held_before, HAND_SIZE)
    at = amount(facts, at, world.most_cards - world.laid, 6)
    at = amount(facts, at, count(world.attackers) - 1, 3)
    at = flags(facts, at, has(world.attackers, seat), 1)

    at = flags(facts, at, world.transfer, 1)
    at = flags(facts, at, world.transfer and world.show_trump and not world.has_shown, 1)
    at = flags(facts, at, world.teams, 1)
    at = flags(facts, at, world.throw_in != ALL and world.players > 2, 1)
    at = flags(facts, at, attack_limit(world) > HAND_SIZE, 1)
    at = flags(facts, at, not world.draws, 1)
    at = flags(facts, at, world.spades_only and world.trump != SPADES, 1)
    return flags(facts, at, world.jokers, 1)
