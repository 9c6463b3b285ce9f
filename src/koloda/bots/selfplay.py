"""Games in which a net plays and learns, by temporal differences."""

import ctypes
from typing import Annotated, Any

from koloda.bots.endgame import UNKNOWN, Solver, exact_value, is_open
from koloda.bots.features import MOST_FACTS
from koloda.bots.net import Net, Thought, learn, look_ahead, weigh
from koloda.bots.world import World, advance, allies, by_thumb, choices, mover, score
from koloda.engine.bits import count, has, lowest, without_lowest
from koloda.engine.chance import roll_below
from koloda.engine.dispatch import SHUFFLED, start
from koloda.engine.jit import copy_shared, kernel
from koloda.engine.layout import Count, Seats
from koloda.engine.state import NOBODY, Sight

LONGEST = 600
SOLVER_NODES = 1_000
SLIP_IN = 40
_Real = Annotated[float, ctypes.c_double]
_PerChoice = Annotated[Any, ctypes.c_double * LONGEST]


class Lesson:
    """What to play, and room for the choices of one game."""

    first: Annotated[int, ctypes.c_int64]
    games: Count
    longest: Count  # choices in a game, up to LONGEST; past that it is going in circles, and drawn
    by_thumb: Seats  # played by the casual bot
    by_elder: Seats  # played by an earlier net
    rate: _Real
    trace: _Real  # the lambda of TD(lambda)
    daring: _Real  # how much worse a move may look and still be tried
    points: _Real  # scored by seat 0

    facts: Annotated[Any, ctypes.c_int16 * MOST_FACTS * LONGEST]
    sizes: Annotated[Any, ctypes.c_int16 * LONGEST]
    seats: Annotated[Any, ctypes.c_int8 * LONGEST]
    best: _PerChoice
    chosen: _PerChoice


@kernel
def dare(thought: Thought, world: World, actions: int, daring: float) -> int:
    """The best action by values that are blurred a little, and now and then a lot."""
    blur = daring * (10 if roll_below(world, 20) == 0 else 1) / 1024
    choice, most = 0, -1.0
    while actions:
        value = thought.values[lowest(actions)] + blur * roll_below(world, 1024)
        if value > most:
            choice, most = lowest(actions), value
        actions = without_lowest(actions)
    return choice


@kernel
def learn_from(
    net: Net, thought: Thought, lesson: Lesson, made: int, seat: int, end: float
) -> None:
    """Backwards from the result. A move that was tried is not held against the one before it."""
    target = end
    for choice in range(made - 1, -1, -1):
        if lesson.seats[choice] == seat:
            thought.size = lesson.sizes[choice]
            for at in range(thought.size):
                thought.facts[at] = lesson.facts[choice][at]
            learn(net, thought, target, lesson.rate)
            target = lesson.best[choice] + lesson.trace * (target - lesson.chosen[choice])
            target = min(1.0, max(0.0, target))


def play_lesson(
    lesson: Lesson,
    net: Net,
    elder: Net,
    thought: Thought,
    solver: Solver,
    table: World,
    world: World,
    after: World,
    sight: Sight,
) -> None:
    for number in range(lesson.first, lesson.first + lesson.games):
        copy_shared(world, table)
        world.dice_a = number
        world.dealer = number % world.players
        start(world, SHUFFLED)
        solver.salt += 1
        made, solved = 0, UNKNOWN
        while world.turn != NOBODY and made < lesson.longest:
            if world.table == 0 and is_open(world):
                solved = exact_value(solver, world, world.turn, SOLVER_NODES)
                if solved != UNKNOWN:
                    break
            seat, actions = mover(world), choices(world)
            if count(actions) == 1:
                action = lowest(actions)
            elif has(lesson.by_thumb, seat):
                action = by_thumb(world, sight, SLIP_IN)
            elif has(lesson.by_elder, seat):
                action = weigh(elder, thought, world, after, actions)
            else:
                best = weigh(net, thought, world, after, actions)
                action = dare(thought, world, actions, lesson.daring)
                if look_ahead(thought, world, after, action):
                    lesson.seats[made], lesson.sizes[made] = seat, thought.size
                    lesson.best[made], lesson.chosen[made] = (
                        thought.values[best],
                        thought.values[action],
                    )
                    for at in range(thought.size):
                        lesson.facts[made][at] = thought.facts[at]
                    made += 1
            advance(world, action)

        for seat in range(world.players):
            end = score(world, seat)
            if solved != UNKNOWN and not allies(world, seat) & world.playing:
                end = 1.0 if solved else 0.5
            elif solved != UNKNOWN:
                end = (1 + (solved if has(allies(world, seat), world.turn) else -solved)) / 2
            if lesson.rate:
                learn_from(net, thought, lesson, made, seat, end)
            if seat == 0:
                lesson.points += end
