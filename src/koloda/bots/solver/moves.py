"""The solver at work: the value of a move, and how likely a move is to draw a mistake."""

from koloda.bots.search.playouts import Tally
from koloda.bots.search.world import World, advance, casual_action, choices, mover, score
from koloda.bots.solver.kernel import UNKNOWN, Solver, exact_value
from koloda.engine.bits import count, lowest, without_lowest
from koloda.engine.chance import any_of, roll, roll_below
from koloda.engine.jit import copy_shared, subroutine
from koloda.engine.state import NOBODY, Sight

_SLIP_IN = 25
_NODES_A_CHECK = 300
_LONGEST = 300


def list_choices(world: World) -> int:
    return choices(world)


def value_after(solver: Solver, world: World, action: int, nodes: int) -> int:
    """Make the move, and give its exact value for whoever made it."""
    seat = mover(world)
    advance(world, action)
    return exact_value(solver, world, seat, nodes)


@subroutine
def play_for_a_slip(
    tally: Tally, solver: Solver, world: World, sight: Sight, seat: int, value: int
) -> float:
    """Play on against rules of thumb, until they let slip something better than `value`."""
    for _ in range(_LONGEST):
        if world.turn == NOBODY:
            return score(world, seat)
        actions, own = choices(world), mover(world) == seat
        tally.work += 1
        if count(actions) == 1:
            advance(world, lowest(actions))
        elif own and roll_below(world, 2):
            advance(world, any_of(world, actions))
        else:
            advance(world, casual_action(world, sight, _SLIP_IN))
        if count(actions) > 1 and not own:
            before = solver.nodes
            now = exact_value(solver, world, seat, _NODES_A_CHECK)
            tally.work += 2 * (solver.nodes - before)
            if now != UNKNOWN and now > value:
                return (1 + now) / 2
    return 0.5


def set_traps(
    tally: Tally, solver: Solver, root: World, world: World, sight: Sight, value: int
) -> None:
    """Among moves that are all worth `value`, find those after which the opponent goes wrong."""
    while tally.work < tally.most_work and tally.guesses < tally.most_guesses:
        tally.guesses += 1
        actions = tally.actions
        while actions:
            copy_shared(world, root)
            world.dice_a = roll(root)
            advance(world, lowest(actions))
            tally.points[lowest(actions)] += play_for_a_slip(
                tally, solver, world, sight, mover(root), value
            )
            tally.work += 1
            actions = without_lowest(actions)
