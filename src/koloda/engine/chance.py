"""The project's own source of chance. It is part of the record format: see docs/records.md."""

import ctypes
from typing import Annotated, Any

from koloda.engine.backend import PRECOMPILED, int64, uint64
from koloda.engine.bits import count, nth
from koloda.engine.jit import instruction, kernel

if not PRECOMPILED:
    from llvmlite import ir

Word = Annotated[Any, ctypes.c_uint64]
_WARM_UP = 20  # draws until seeds that differ by one bit have nothing in common


class Dice:
    """The state of an SFC64 generator."""

    dice_a: Word
    dice_b: Word
    dice_c: Word
    dice_counter: Word


def load_seed(dice: Dice, seed: int) -> None:
    # ctypes keeps the low 64 bits of what it is given.
    dice.dice_a, dice.dice_b = seed, seed >> 64
    dice.dice_c, dice.dice_counter = seed >> 128, seed >> 192


@kernel
def roll(dice: Dice) -> Any:
    """64 random bits."""
    a, b, c = dice.dice_a, dice.dice_b, dice.dice_c
    result = a + b + dice.dice_counter
    dice.dice_a = b ^ b >> uint64(11)
    dice.dice_b = c + (c << uint64(3))
    dice.dice_c = (c << uint64(24) | c >> uint64(40)) + result
    dice.dice_counter += uint64(1)
    return result


@kernel
def warm_up(dice: Dice) -> None:
    for _ in range(_WARM_UP):
        roll(dice)


def _emit_scale(builder: Any, fraction: Any, n: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(fraction, wide), builder.zext(n, wide))
    return builder.trunc(builder.lshr(product, wide(64)), n.type)


@instruction("uint64", _emit_scale)
def scale(fraction: Any, n: Any) -> Any:
    return int(fraction) * int(n) >> 64


@kernel
def roll_below(dice: Dice, n: int) -> int:
    return int64(scale(roll(dice), uint64(n)))  # type: ignore[no-any-return]


@kernel
def any_of(dice: Dice, bits: int) -> int:
    """One member of a set, each as likely as the next."""
    return nth(bits, roll_below(dice, count(bits)))


@kernel
def shuffle(dice: Dice, cards: list[int], n: int) -> None:
    """Fisher and Yates, from the last place down."""
    for place in range(n - 1, 0, -1):
        other = roll_below(dice, place + 1)
        cards[place], cards[other] = cards[other], cards[place]
