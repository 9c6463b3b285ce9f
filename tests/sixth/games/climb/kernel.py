"""The rules of Climb."""

from koloda.engine import state as common
from koloda.engine.bits import FIRST_WORD, above, bit, count, highest, whole_suit
from koloda.engine.jit import kernel
from koloda.engine.layout import MOST_CARDS, Flag
from koloda.engine.notes import Kind, tell
from koloda.engine.state import (
    NOBODY,
    deal_cards,
    finish,
    next_seat,
    tell_hands,
)

PASS = FIRST_WORD


class Table(common.Public):
    one_winner: Flag


class State(common.State, Table):
    pass


class Sight(common.Sight, Table):
    pass


@kernel
def wanted(table: Table) -> int:
    """The cards that are higher than every card of their suit on the table."""
    cards = table.in_play
    for suit in range(4):
        row = table.table & whole_suit(suit)
        if row:
            cards &= above(highest(row)) | ~whole_suit(suit)
    return cards


@kernel
def end_if_over(state: State) -> None:
    """When no card can be laid, the largest hands lose; or with `one_winner`, all but the least."""
    if wanted(state):
        return
    fewest, most, losers = MOST_CARDS, 0, 0
    for seat in range(state.players):
        fewest, most = min(fewest, count(state.hands[seat])), max(most, count(state.hands[seat]))
    for seat in range(state.players):
        held = count(state.hands[seat])
        if held > fewest and (held == most or state.one_winner):
            losers |= bit(seat)
    finish(state, losers)


@kernel
def deal(state: State) -> None:
    deal_cards(state, state.deck_size)


@kernel
def begin(state: State) -> None:
    tell_hands(state)
    if state.turn == NOBODY:
        state.turn = next_seat(state, state.dealer)
    end_if_over(state)


@kernel
def legal(state: State) -> int:
    return state.hands[state.turn] & wanted(state) or bit(PASS)


@kernel
def play(state: State, seat: int, action: int) -> None:
    state.rounds += 1
    state.turn = next_seat(state, seat)
    if action == PASS:
        tell(state, Kind.PASS, seat)
        tell(state, Kind.LACKS, seat, wanted(state))
    else:
        state.hands[seat] &= ~bit(action)
        state.table |= bit(action)
        tell(state, Kind.LAY, seat, bit(action))
        end_if_over(state)
