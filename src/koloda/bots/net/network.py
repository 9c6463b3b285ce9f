"""The value net: facts in, and out the chance of not being the fool."""

import ctypes
import math
from typing import Annotated, Any

from koloda.bots.net.features import FACTS, MOST_FACTS, Facts, describe, order_suits
from koloda.bots.search.world import World, advance, allies, mover, score
from koloda.engine.backend import PRECOMPILED, compiled_as, float32
from koloda.engine.bits import lowest, without_lowest
from koloda.engine.jit import copy_shared, kernel, subroutine
from koloda.engine.layout import Count
from koloda.engine.state import NOBODY

if not PRECOMPILED:
    from numba.types import int16

    from koloda.bots.net.vectors import add_to_rows, dot_rows, sum_rows, sum_whole_rows

WIDE, NARROW = 256, 32
ACTIONS = 64
_Float = ctypes.c_float


class Net:
    """Two layers of rectified units. A bias is the last row; in `first`, facts always true."""

    first: Annotated[Any, _Float * WIDE * FACTS]
    second: Annotated[Any, _Float * NARROW * (WIDE + 1)]
    third: Annotated[Any, _Float * (NARROW + 1)]


class FrozenNet:
    """A net that has done learning. In whole numbers its first layer fits the processor's cache."""

    first: Annotated[Any, ctypes.c_int16 * WIDE * FACTS]
    second: Annotated[Any, _Float * NARROW * (WIDE + 1)]
    third: Annotated[Any, _Float * (NARROW + 1)]


AnyNet = Net | FrozenNet


class Activations(Facts):
    """A net's working, for one thread."""

    wide: Annotated[Any, _Float * WIDE]
    narrow: Annotated[Any, _Float * NARROW]
    wide_step: Annotated[Any, _Float * (WIDE + 1)]
    narrow_step: Annotated[Any, _Float * NARROW]
    ones: Annotated[Any, _Float * MOST_FACTS]
    lit: Annotated[Any, ctypes.c_int16 * (WIDE + 1)]  # the wide units above zero
    levels: Annotated[Any, _Float * (WIDE + 1)]
    lit_count: Count
    values: Annotated[Any, ctypes.c_double * ACTIONS]  # of each action last weighed
    evaluations: Annotated[int, ctypes.c_int64]


def _in_floats(net: Net, units: Activations) -> None:
    sum_rows(units.wide, net.first, units.facts, units.ones, units.size)


def _in_wholes(net: FrozenNet, units: Activations) -> None:
    sum_whole_rows(units.wide, net.first, units.facts, units.size)


@compiled_as(lambda net, _: _in_wholes if net.typeof("first").dtype == int16 else _in_floats)
def first_layer(net: AnyNet, units: Activations) -> None:
    """Only for kernels."""


@subroutine
def evaluate(net: AnyNet, units: Activations) -> float:
    first_layer(net, units)
    lit = 0
    for unit in range(WIDE):
        units.lit[lit], units.levels[lit] = unit, units.wide[unit]
        lit += units.wide[unit] > 0
    units.lit[lit], units.levels[lit] = WIDE, 1
    units.lit_count = lit + 1
    sum_rows(units.narrow, net.second, units.lit, units.levels, units.lit_count)
    total = net.third[NARROW]
    for unit in range(NARROW):
        total += max(units.narrow[unit], float32(0)) * net.third[unit]
    units.evaluations += 1
    return 1 / (1 + math.exp(-float(total)))


@kernel
def learn(net: Net, units: Activations, target: float, rate: float) -> None:
    """One step of gradient descent on the cross-entropy, for the facts in `units`."""
    step = float32(rate * (target - evaluate(net, units)))
    for unit in range(NARROW):
        level = max(units.narrow[unit], float32(0))
        units.narrow_step[unit] = step * net.third[unit] if level > 0 else float32(0)
        net.third[unit] += step * level
    net.third[NARROW] += step
    for unit in range(WIDE):
        units.wide_step[unit] = 0
    dot_rows(units.narrow_step, net.second, units.lit, units.wide_step, units.lit_count)
    add_to_rows(units.narrow_step, net.second, units.lit, units.levels, units.lit_count)
    add_to_rows(units.wide_step, net.first, units.facts, units.ones, units.size)


@kernel
def look_ahead(units: Activations, world: World, after: World, action: int) -> bool:
    """Put the facts after a move into `units`; false if the mover's game is then decided."""
    seat = mover(world)
    copy_shared(after, world)
    advance(after, action)
    if after.turn == NOBODY or not allies(after, seat) & after.playing:
        return False
    describe(units, after, seat, world.hands[seat])
    return True


@subroutine
def weigh(net: AnyNet, units: Activations, world: World, after: World, actions: int) -> int:
    """Value each action for the mover, and give the best."""
    seat = mover(world)
    order_suits(units, world.hands[seat], world.trump)
    best = lowest(actions)
    while actions:
        action = lowest(actions)
        if look_ahead(units, world, after, action):
            units.values[action] = evaluate(net, units)
        else:
            units.values[action] = score(after, seat) if after.turn == NOBODY else 1.0
        if units.values[action] > units.values[best]:
            best = action
        actions = without_lowest(actions)
    return best
