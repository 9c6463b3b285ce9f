"""Try each move on many guesses at the hidden cards, and play each guess out."""

import ctypes
from typing import Annotated, Any

from koloda.bots.search.world import World, advance, casual_action, choices, mover, score
from koloda.engine.bits import bit, count, lowest, without_lowest
from koloda.engine.chance import roll
from koloda.engine.jit import copy_shared, kernel, subroutine
from koloda.engine.layout import Actions, Count
from koloda.engine.redeal import Slots, fill_all, mix
from koloda.engine.state import NOBODY, Sight

_SLIP_IN = 16
_SWAPS_A_SLOT = 3
_LONGEST_PLAYOUT = 1_000


class Tally:
    """The moves being tried, and how each has done."""

    actions: Actions
    guesses: Count  # made so far
    work: Annotated[int, ctypes.c_int64]  # done so far, in about a move's worth each
    most_work: Annotated[int, ctypes.c_int64]
    most_guesses: Count
    points: Annotated[Any, ctypes.c_double * 64]


@kernel
def lay_out(world: World, slots: Slots) -> None:
    """Put the cards where the slots have them, and draw fresh chance for what follows."""
    for seat in range(world.players):
        world.hands[seat] &= ~slots.cards
    in_pack = count(world.in_play & ~world.table & ~world.discard)
    for slot in range(slots.size):
        if slots.place[slot] < world.players:
            world.hands[slots.place[slot]] |= bit(slots.card_in[slot])
    for seat in range(world.players):
        in_pack -= count(world.hands[seat])
    for slot in range(slots.size):
        if slots.place[slot] == world.players:
            world.deck[world.deck_size - in_pack + slots.at[slot]] = slots.card_in[slot]
    world.dice_a, world.dice_b = roll(slots), roll(slots)


@subroutine
def guess(world: World, slots: Slots) -> None:
    fill_all(slots)
    if slots.size:
        mix(slots, _SWAPS_A_SLOT)
    lay_out(world, slots)


@subroutine
def play_out(world: World, sight: Sight, seat: int, tally: Tally) -> float:
    """By rules of thumb, with a slip now and then, so that no one line is trusted too far."""
    for _ in range(_LONGEST_PLAYOUT):
        if world.turn == NOBODY:
            break
        actions = choices(world)
        advance(
            world, lowest(actions) if count(actions) == 1 else casual_action(world, sight, _SLIP_IN)
        )
        tally.work += 1
    return score(world, seat)


def try_by_casual(tally: Tally, slots: Slots, root: World, world: World, sight: Sight) -> None:
    """Every move meets the same guesses and the same chance, so that luck cancels out."""
    while tally.work < tally.most_work and tally.guesses < tally.most_guesses:
        guess(root, slots)
        tally.guesses += 1
        actions = tally.actions
        while actions:
            copy_shared(world, root)
            advance(world, lowest(actions))
            tally.points[lowest(actions)] += play_out(world, sight, mover(root), tally)
            tally.work += 1
            actions = without_lowest(actions)
