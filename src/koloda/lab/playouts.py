"""Whole games played inside a kernel."""

import ctypes
from typing import Annotated, Any

from koloda.engine.bits import has, lowest, without_lowest
from koloda.engine.dispatch import SHUFFLED, advise, look, play, play_at_random, start
from koloda.engine.jit import copy_shared, kernel
from koloda.engine.layout import MOST_SEATS
from koloda.engine.state import NOBODY, Sight, State

Total = Annotated[int, ctypes.c_int64]


class Totals:
    games: Total
    moves: Total
    rounds: Total
    draws: Total
    stalled: Total
    losses: Annotated[list[int], ctypes.c_int64 * MOST_SEATS]


@kernel
def play_out(state: State, sight: Sight | None, casual_seats: int) -> int:
    """Play to the end, and count the moves. With no sight, no rules of thumb are compiled."""
    moves = 0
    while state.turn != NOBODY:
        moves += 1
        if sight is not None:  # noqa: SIM102 (Numba prunes only a bare test for None)
            if has(casual_seats, state.turn):
                look(sight, state, state.turn)
                play(state, state.turn, advise(sight))
                continue
        play_at_random(state)
    return moves


@kernel
def count_game(totals: Totals, state: State, moves: int) -> None:
    totals.moves += moves
    totals.rounds += state.rounds
    totals.draws += state.losers == 0
    totals.stalled += state.stalled
    losers = state.losers
    while losers:
        totals.losses[lowest(losers)] += 1
        losers = without_lowest(losers)


def play_games(
    state: Any, table: State, sight: Sight | None, casual_seats: int, first: int, totals: Totals
) -> None:
    """Play `totals.games` games. Each one's chance comes from its number, and the table's seed."""
    for number in range(first, first + totals.games):
        copy_shared(state, table)
        state.dice_a = number
        start(state, SHUFFLED)
        count_game(totals, state, play_out(state, sight, casual_seats))
