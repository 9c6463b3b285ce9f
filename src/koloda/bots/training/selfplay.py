"""Games in which a net plays and learns, by temporal differences."""

import ctypes
from typing import Annotated, Any

from koloda.bots.net.network import Activations, Net, look_ahead, weigh
from koloda.bots.search.world import World, advance, allies, casual_action, choices, mover, score
from koloda.bots.solver.kernel import UNKNOWN, Solver, quick_value
from koloda.bots.training.learning import Gradient, close_batch, learn
from koloda.engine.bits import count, has, lowest, without_lowest
from koloda.engine.chance import roll_below
from koloda.engine.dispatch import SHUFFLED, start
from koloda.engine.facts import WORDS
from koloda.engine.jit import copy_shared, kernel
from koloda.engine.layout import Count, Flag, Seats
from koloda.engine.state import NOBODY, Sight

LONGEST = 600
SLIP_IN = 40
_Real = Annotated[float, ctypes.c_double]
_PerChoice = Annotated[Any, ctypes.c_double * LONGEST]


class SelfPlay:
    """What to play, and room for the choices of one game."""

    first: Annotated[int, ctypes.c_int64]
    games: Count
    longest: Count  # choices in a game, up to LONGEST; past that it is going in circles, and drawn
    by_casual: Seats  # played by the casual bot
    by_earlier: Seats  # played by an earlier net
    learns: Flag
    solver_nodes: Count  # a game ends at the solver's value, if so many positions will do
    trace: _Real  # the lambda of TD(lambda)
    exploration: _Real  # how much worse a move may look and still be tried
    points: _Real  # scored by seat 0

    facts: Annotated[Any, ctypes.c_int64 * WORDS * LONGEST]
    seats: Annotated[Any, ctypes.c_int8 * LONGEST]
    best: _PerChoice
    chosen: _PerChoice


@kernel
def explore(units: Activations, world: World, actions: int, exploration: float) -> int:
    """The best action by values that are blurred a little, and now and then a lot."""
    blur = exploration * (10 if roll_below(world, 20) == 0 else 1) / 1024
    choice, most = 0, -1.0
    while actions:
        value = units.values[lowest(actions)] + blur * roll_below(world, 1024)
        if value > most:
            choice, most = lowest(actions), value
        actions = without_lowest(actions)
    return choice


@kernel
def learn_from(
    job: SelfPlay,
    net: Net,
    units: Activations,
    gradient: Gradient,
    made: int,
    seat: int,
    end: float,
) -> None:
    """Backwards from the result. A move that was tried is not held against the one before it."""
    target = end
    for choice in range(made - 1, -1, -1):
        if job.seats[choice] == seat:
            for word in range(WORDS):
                units.facts[word] = job.facts[choice][word]
            learn(net, units, gradient, target)
            target = job.best[choice] + job.trace * (target - job.chosen[choice])
            target = min(1.0, max(0.0, target))


def self_play(
    job: SelfPlay,
    net: Net,
    units: Activations,
    earlier: Net,
    earlier_units: Activations,
    gradient: Gradient,
    learning_units: Activations,
    solver: Solver,
    table: World,
    world: World,
    after: World,
    sight: Sight,
) -> None:
    for number in range(job.first, job.first + job.games):
        copy_shared(world, table)
        world.dice_a = number
        world.dealer = number % world.players
        start(world, SHUFFLED)
        solver.salt += 1
        made, solved = 0, UNKNOWN
        while world.turn != NOBODY and made < job.longest:
            solved = quick_value(solver, world, world.turn, job.solver_nodes)
            if solved != UNKNOWN:
                break
            seat, actions = mover(world), choices(world)
            if count(actions) == 1:
                action = lowest(actions)
            elif has(job.by_casual, seat):
                action = casual_action(world, sight, SLIP_IN)
            elif has(job.by_earlier, seat):
                action = weigh(earlier, earlier_units, world, after, actions)
            else:
                best = weigh(net, units, world, after, actions)
                action = explore(units, world, actions, job.exploration)
                if job.learns and look_ahead(units, world, after, action):
                    job.seats[made] = seat
                    job.best[made], job.chosen[made] = units.values[best], units.values[action]
                    for word in range(WORDS):
                        job.facts[made][word] = units.facts[word]
                    made += 1
            advance(world, action)

        for seat in range(world.players):
            end = score(world, seat)
            if solved != UNKNOWN and not allies(world, seat) & world.playing:
                end = 1.0 if solved else 0.5
            elif solved != UNKNOWN:
                end = (1 + (solved if has(allies(world, seat), world.turn) else -solved)) / 2
            learn_from(job, net, learning_units, gradient, made, seat, end)
            if seat == 0:
                job.points += end
    close_batch(net, learning_units, gradient)
