"""Master's search in the Fool games: guesses that heed what players did not do, played by a net."""

import ctypes
from typing import Annotated, Any

from koloda.bots.net.network import ACTIONS, Activations, Net, weigh
from koloda.bots.search.playouts import Tally, lay_out
from koloda.bots.search.world import World, advance, allies, casual_action, choices, mover, score
from koloda.bots.solver.kernel import UNKNOWN, Solver, quick_value
from koloda.engine.bits import count, first_bits, has, lowest, without_lowest
from koloda.engine.chance import roll_below
from koloda.engine.jit import copy_shared, kernel, subroutine
from koloda.engine.layout import MOST_CARDS, Count
from koloda.engine.redeal import Slots, fill_all
from koloda.engine.state import NOBODY, Sight
from koloda.games.fool.public_knowledge import MOST_PLAYERS

EVALUATION = 16  # what the net's look at one move costs, in moves
NODE = 3  # and a position in the solver
_SLIP_IN = 40
_SWAPS_A_SLOT = 5


class NetTally(Tally):
    bouts: Count  # played out before the net is asked
    solver_nodes: Count
    casual_share: Count  # of the guesses, in hundredths, in which the others play as casual does
    # For a player like the net and one like casual: of each card's being in each hand, or the pack.
    odds: Annotated[Any, ctypes.c_double * MOST_CARDS * (MOST_PLAYERS + 1) * 2]
    latest: Annotated[Any, ctypes.c_float * ACTIONS]  # each action's points on the last guess
    # For two actions, the squares of the differences in their points: how noisy their gap is.
    squares: Annotated[Any, ctypes.c_float * ACTIONS * ACTIONS]


@subroutine
def guess_by_odds(tally: NetTally, world: World, slots: Slots, style: int) -> None:
    """Deal evenly, then swap pairs of cards as often as the odds have it (Metropolis)."""
    fill_all(slots)
    odds = tally.odds[style]
    for _ in range(_SWAPS_A_SLOT * slots.size):
        one, two = roll_below(slots, slots.size), roll_below(slots, slots.size)
        a, b = slots.card_in[one], slots.card_in[two]
        if has(slots.allowed[one], b) and has(slots.allowed[two], a):
            here, there = slots.place[one], slots.place[two]
            as_is, swapped = odds[here, a] * odds[there, b], odds[here, b] * odds[there, a]
            if swapped >= as_is or roll_below(slots, 1024) * as_is < 1024 * swapped:
                slots.card_in[one], slots.card_in[two] = b, a
    lay_out(world, slots)


@subroutine
def play_on(
    tally: NetTally,
    net: Net,
    units: Activations,
    solver: Solver,
    world: World,
    after: World,
    sight: Sight,
    seat: int,
    last_bout: int,
    casual_seats: int,
) -> float:
    """To the solver, or to the seat's first choice past `last_bout`. Nobody peeks on the way."""
    while world.turn != NOBODY:
        if not allies(world, seat) & world.playing:
            return 1.0
        own = lowest(allies(world, seat) & world.playing)
        exact = quick_value(solver, world, own, tally.solver_nodes)
        if exact != UNKNOWN:
            return (1 + exact) / 2
        actions, player = choices(world), mover(world)
        if count(actions) == 1:
            action = lowest(actions)
        elif has(casual_seats, player):
            action = casual_action(world, sight, _SLIP_IN)
        else:
            action = weigh(net, units, world, after, actions)
            if has(allies(world, seat), player) and world.rounds > last_bout:
                return units.values[action]  # type: ignore[no-any-return]
        advance(world, action)
        tally.work += 1
    return score(world, seat)


@kernel
def count_points(tally: NetTally, action: int, points: float) -> None:
    tally.points[action] += points
    tally.latest[action] = points
    earlier = tally.actions & first_bits(action)
    while earlier:
        tally.squares[lowest(earlier)][action] += (points - tally.latest[lowest(earlier)]) ** 2
        earlier = without_lowest(earlier)


def try_by_net(
    tally: NetTally,
    slots: Slots,
    root: World,
    world: World,
    sight: Sight,
    after: World,
    net: Net,
    units: Activations,
    solver: Solver,
) -> None:
    seat = mover(root)
    while tally.work < tally.most_work and tally.guesses < tally.most_guesses:
        casual_seats = ~allies(root, seat) if roll_below(slots, 100) < tally.casual_share else 0
        guess_by_odds(tally, root, slots, 1 if casual_seats else 0)
        tally.guesses += 1
        before = units.evaluations * EVALUATION + solver.nodes * NODE
        actions, last_bout = tally.actions, root.rounds + tally.bouts - 1
        while actions:
            copy_shared(world, root)
            advance(world, lowest(actions))
            points = play_on(
                tally, net, units, solver, world, after, sight, seat, last_bout, casual_seats
            )
            count_points(tally, lowest(actions), points)
            actions = without_lowest(actions)
        tally.work += 1 + slots.size
        tally.work += units.evaluations * EVALUATION + solver.nodes * NODE - before
