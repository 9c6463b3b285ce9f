"""Gradient descent for a net: the gradient of a batch of games, and Adam's step."""

import ctypes
import math
from typing import Annotated, Any

from koloda.bots.net.network import (
    NARROW,
    ONE,
    PAIRS,
    WIDE,
    Activations,
    Float,
    Net,
    evaluate,
    sum_facts,
)
from koloda.bots.net.vectors import add_to_rows, dot_rows
from koloda.engine.backend import float32
from koloda.engine.bits import has
from koloda.engine.facts import FACTS, WORDS
from koloda.engine.jit import kernel

_MOMENTUM, _MEMORY = 0.9, 0.999
_LARGEST = 127 / ONE  # that the first layer's 8 bits can hold


class Weights:
    """A net in floats, or anything else that has a number for each of its weights."""

    first: Annotated[Any, Float * WIDE * FACTS]
    second: Annotated[Any, Float * NARROW * (PAIRS + 1)]
    third: Annotated[Any, Float * (NARROW + 1)]


class Gradient(Weights):
    """Towards a lower cross-entropy.

    A fact's row is due the steps of all the positions in which it is true. So the steps are added
    up once, and a row takes the total away as its fact comes true, and adds it as it stops.
    """

    _pad: Annotated[Any, Float * 15]  # so that the vectors below are aligned
    total: Annotated[Any, Float * WIDE]
    narrow_step: Annotated[Any, Float * NARROW]
    pair_step: Annotated[Any, Float * (PAIRS + 1)]
    signs: Annotated[Any, Float * FACTS]  # zero for a fact that has not been met in this batch


@kernel
def settle_changed(gradient: Gradient, units: Activations) -> None:
    for at in range(units.changed_count):
        fact = units.changed[at]
        gradient.signs[fact] = 1 - 2 * has(units.facts[fact >> 6], fact & 63)
    add_to_rows(gradient.total, gradient.first, units.changed, gradient.signs, units.changed_count)


@kernel
def learn(net: Net, units: Activations, gradient: Gradient, target: float) -> None:
    """Add to the gradient, for the facts in `units`."""
    step = float32(target - evaluate(net, units, 0))
    settle_changed(gradient, units)
    for unit in range(NARROW):
        level = max(units.narrow[unit], float32(0))
        gradient.narrow_step[unit] = step * net.third[unit] if level > 0 else float32(0)
        gradient.third[unit] += step * level
    gradient.third[NARROW] += step
    lit = units.lit_count
    dot_rows(gradient.narrow_step, net.second, units.lit, gradient.pair_step, lit)
    add_to_rows(gradient.narrow_step, gradient.second, units.lit, units.products, lit)
    sums = units.sums[0]
    for at in range(lit - 1):
        pair = units.lit[at] & PAIRS - 1
        pair_step = gradient.pair_step[pair] * float32(1 / ONE)
        gradient.total[pair] += pair_step * float32(sums[pair + PAIRS])
        gradient.total[pair + PAIRS] += pair_step * float32(sums[pair])


@kernel
def close_batch(net: Net, units: Activations, gradient: Gradient) -> None:
    """Every fact stops being true, and so gets its due."""
    for word in range(WORDS):
        units.facts[word] = 0
    sum_facts(net, units, 0)
    settle_changed(gradient, units)
    for unit in range(WIDE):
        gradient.total[unit] = 0


class Step:
    rate: Annotated[float, ctypes.c_float]


@kernel
def adam(weights: Any, gradient: Any, mean: Any, square: Any, rate: float) -> None:
    for at in range(len(weights)):
        slope, gradient[at] = gradient[at], 0
        # The small term keeps a dead unit's numbers from becoming denormal, which is slow.
        mean[at] += float32(1 - _MOMENTUM) * (slope - mean[at] + float32(1e-12))
        square[at] += float32(1 - _MEMORY) * (slope * slope - square[at] + float32(1e-6))
        weights[at] += rate * mean[at] / math.sqrt(square[at])


def descend(
    step: Step, net: Net, weights: Weights, gradient: Gradient, mean: Weights, square: Weights
) -> None:
    """Move the weights along the gradient, and put them into the net that plays."""
    for fact in range(FACTS):
        if gradient.signs[fact]:
            gradient.signs[fact] = 0
            row, whole = weights.first[fact], net.first[fact]
            adam(row, gradient.first[fact], mean.first[fact], square.first[fact], step.rate)
            for unit in range(WIDE):
                row[unit] = min(max(row[unit], float32(-_LARGEST)), float32(_LARGEST))
                whole[unit] = int(row[unit] * float32(ONE) + float32(128.5)) - 128
    for pair in range(PAIRS + 1):
        row = weights.second[pair]
        adam(row, gradient.second[pair], mean.second[pair], square.second[pair], step.rate)
        for unit in range(NARROW):
            net.second[pair][unit] = row[unit]
    adam(weights.third, gradient.third, mean.third, square.third, step.rate)
    for unit in range(NARROW + 1):
        net.third[unit] = weights.third[unit]
