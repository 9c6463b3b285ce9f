"""What the whole table has noticed in a Fool game, kept up inside a kernel.

It listens to the same notes as a view's memory, and only to those that everyone sees.
"""

import ctypes
from typing import Annotated, Any

from koloda.engine.bits import (
    above,
    below,
    bit,
    count,
    first_bits,
    has,
    is_joker,
    lowest,
    same_ranks,
    suit_of,
    whole_suit,
)
from koloda.engine.jit import kernel
from koloda.engine.layout import Cards, Seats
from koloda.engine.notes import FACE_UP, LISTENERS, Kind
from koloda.games.fool.kernel import beating

MOST_PLAYERS = 7
PerPlayer = Annotated[list[int], ctypes.c_int64 * MOST_PLAYERS]
CountPerPlayer = Annotated[list[int], ctypes.c_int8 * MOST_PLAYERS]


class PublicKnowledge:
    exposed: Cards  # have been face up, so everyone knows where they are
    in_bout: Cards
    unbeaten: Cards
    unlikely: PerPlayer  # a player would have used these, had they held them
    doubtful: PerPlayer  # the same but less sure: a weaker hint, or one from before a draw
    have_drawn: Seats  # since the bout began
    drawn: CountPerPlayer  # in the whole game: the more, the better are those that were kept
    hoarded: CountPerPlayer  # trumps that a player turned out to hold, having seemed to lack them
    withheld: CountPerPlayer  # the same for other cards


@kernel
def cheaper_covers(attack: int, cover: int) -> int:
    if is_joker(cover):
        return above(attack)
    if suit_of(attack) == suit_of(cover):
        return above(attack) & below(cover)
    return above(attack) | below(cover)


@kernel
def reveal(state: Any, seat: int, cards: int) -> None:
    surprise = cards & ~state.exposed & state.unlikely[seat]
    state.hoarded[seat] += surprise & whole_suit(state.trump) != 0
    state.withheld[seat] += surprise & ~whole_suit(state.trump) != 0
    state.exposed |= cards
    state.in_bout |= cards


def notice(
    state: Any,
    kind: Kind,
    seat: int,
    cards: int = 0,
    other: int = -1,
    at: int = -1,
    seen: int = FACE_UP,
) -> None:
    if kind == Kind.LEAD or kind == Kind.THROW_IN or kind == Kind.TRANSFER:
        if not state.in_bout:
            lower_ranks = first_bits(lowest(same_ranks(cards)))
            state.doubtful[seat] |= lower_ranks & ~whole_suit(state.trump)
        reveal(state, seat, cards)
        state.unbeaten |= cards
    elif kind == Kind.BEAT:
        state.unlikely[seat] |= cheaper_covers(at, lowest(cards))
        reveal(state, seat, cards)
        state.unbeaten &= ~bit(at)
    elif kind == Kind.TAKE and count(state.unbeaten) == 1:
        state.unlikely[seat] |= beating(state, lowest(state.unbeaten))
    elif kind == Kind.GIVE_UP:
        state.doubtful[seat] |= beating(state, lowest(cards))
    elif kind == Kind.PASS:
        state.unlikely[seat] |= same_ranks(state.in_bout) & ~whole_suit(state.trump)
    elif kind == Kind.DRAW:
        state.drawn[seat] += 1
        if not has(state.have_drawn, seat):
            state.have_drawn |= bit(seat)
            state.doubtful[seat] = state.unlikely[seat]
            state.unlikely[seat] = 0
    elif kind == Kind.BOUT:
        state.in_bout = state.unbeaten = state.have_drawn = 0
    elif kind == Kind.TRUMP or kind == Kind.SHOW or kind == Kind.SHOW_TRUMP or kind == Kind.SWAP:
        state.exposed |= cards


LISTENERS["exposed"] = notice
