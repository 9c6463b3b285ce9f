"""A game as a search plays it.

A world is a state whose hidden cards are a guess. Where a move out of turn can matter, the
player who has just moved gets a turn of their own to make it, or to `WAIT`.
"""

from typing import Any

from koloda.engine.bits import bit, has
from koloda.engine.chance import any_of, roll_below
from koloda.engine.dispatch import advise, legal, look, play
from koloda.engine.jit import kernel, per_game, subroutine
from koloda.engine.layout import Seat
from koloda.engine.state import NOBODY, Public, Sight, State

WAIT = 62
World = Any  # a game's State, with a OutOfTurn and, in the Fool games, a PublicKnowledge


class OutOfTurn:
    interjector: Seat


def _from_the_game(function: Any) -> Any:
    return per_game(function, "search")


@_from_the_game
def interjections(state: State, seat: int) -> int:
    """The moves out of turn that are worth a thought."""
    return 0


@_from_the_game
def allies(table: Public, seat: int) -> int:
    """A seat and its partners."""
    return bit(seat)


@_from_the_game
def has_shown(table: Public) -> int:
    """Whether this bout's one transfer by showing has been made."""
    return 0


@kernel
def mover(world: World) -> int:
    return int(world.turn if world.interjector == NOBODY else world.interjector)


@subroutine
def choices(world: World) -> int:
    if world.interjector == NOBODY:
        return legal(world)
    return int(interjections(world, world.interjector) | bit(WAIT))


@subroutine
def advance(world: World, action: int) -> None:
    seat = mover(world)
    world.interjector = NOBODY
    if action != WAIT:
        play(world, seat, action)
        if world.turn != NOBODY and world.turn != seat and interjections(world, seat):
            world.interjector = seat


@kernel
def score(table: Public, seat: int) -> float:
    """Of a finished game. A draw counts half."""
    return 0.5 if not table.losers else 0.0 if has(table.losers, seat) else 1.0


@subroutine
def casual_action(world: World, sight: Sight, slip_in: int) -> int:
    """The casual bot's move, or once `slip_in` so many times any move at all."""
    if roll_below(world, slip_in) == 0:
        return any_of(world, choices(world))
    if world.interjector != NOBODY:
        return WAIT
    look(sight, world, world.turn)
    return advise(sight)
