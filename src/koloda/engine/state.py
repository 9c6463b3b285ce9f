"""The fields and the steps that every game's kernel has.

A game declares its public fields as `Table(Public)`, and mixes that into a `State` and a `Sight`.
A sight has no room for a hidden card, so whatever is given only a sight cannot cheat.
"""

from koloda.engine.bits import bit, first_bits, left_of, lowest, without_lowest
from koloda.engine.chance import Dice
from koloda.engine.jit import kernel
from koloda.engine.layout import (
    Actions,
    Cards,
    CardsPerSeat,
    Count,
    Flag,
    Seat,
    Seats,
    Small,
    SmallPerCard,
    SmallPerSeat,
)
from koloda.engine.notes import PRIVATE, Kind, tell

NOBODY = -1


class Public:
    """What anyone at the table knows."""

    in_play: Cards
    table: Cards  # face up in the middle
    discard: Cards
    rounds: Count  # bouts, tricks, pulls or turns finished
    playing: Seats  # those who have not gone out
    losers: Seats
    players: Small
    dealer: Seat
    turn: Seat  # NOBODY once the game is over; before it begins, NOBODY unless a leader is set
    stalled: Flag
    deck_size: Small
    exits: Small  # how many times players have gone out
    exit_of: SmallPerSeat  # from 1, shared by those who went out together; 0 while playing


class State(Dice, Public):
    """Adds what only the program that owns the game knows."""

    hands: CardsPerSeat
    deck: SmallPerCard  # top first


class Sight(Public):
    """Adds what one seat knows."""

    hand: Cards
    legal: Actions
    early: Actions
    seat: Seat
    counts: SmallPerSeat


@kernel
def next_seat(table: Public, seat: int) -> int:
    """The seat on the left, whether or not its player is still in."""
    return seat + 1 if seat + 1 < table.players else 0


@kernel
def deal_cards(state: State, cards: int) -> None:
    """Deal from the top, one at a time, from the dealer's left."""
    seat = state.dealer
    for place in range(cards):
        seat = next_seat(state, seat)
        state.hands[seat] |= bit(state.deck[place])


@kernel
def tell_hands(state: State, seen: int = PRIVATE) -> None:
    seat = state.dealer
    for _ in range(state.players):
        seat = left_of(first_bits(state.players), seat)
        if state.hands[seat]:
            tell(state, Kind.DEAL, seat, state.hands[seat], seen=seen)


@kernel
def empty_handed(state: State) -> int:
    """The seats still playing that have no cards."""
    seats = 0
    for seat in range(state.players):
        seats |= (state.hands[seat] == 0) << seat
    return seats & state.playing


@kernel
def go_out(state: State, seats: int) -> None:
    """These players go out together."""
    if seats:
        state.playing &= ~seats
        state.exits += 1
    while seats:
        state.exit_of[lowest(seats)] = state.exits
        tell(state, Kind.OUT, lowest(seats))
        seats = without_lowest(seats)


@kernel
def finish(table: Public, losers: int) -> None:
    """End the game; with no losers it is a draw."""
    table.turn = NOBODY
    table.losers = losers


@kernel
def stall(table: Public) -> None:
    table.stalled = True
    finish(table, 0)
