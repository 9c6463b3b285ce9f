"""The rules of Nine."""

from koloda.engine import state as common
from koloda.engine.bits import (
    CLUBS,
    DIAMONDS,
    FIRST_WORD,
    NINE,
    bit,
    card_of,
    count,
    first_from,
    has,
    left_of,
    next_to,
    whole_rank,
)
from koloda.engine.jit import kernel
from koloda.engine.layout import Small
from koloda.engine.notes import Kind, tell
from koloda.engine.state import NOBODY, deal_cards, empty_handed, finish, go_out, stall, tell_hands

PASS = FIRST_WORD
OPENS_CLUBS, OPENS_DIAMONDS = range(2)
FIRST_OUT, ONE_LEFT = range(2)


class Table(common.Public):
    opens: Small
    ends: Small


class State(common.State, Table):
    pass


class Sight(common.Sight, Table):
    pass


@kernel
def opening_card(table: Table) -> int:
    return card_of(NINE, CLUBS if table.opens == OPENS_CLUBS else DIAMONDS)


@kernel
def wanted(table: Table) -> int:
    """The cards that can be laid: any nine, or the next card down or up an open row."""
    if table.table == 0 and has(table.in_play, opening_card(table)):
        return bit(opening_card(table))
    return (whole_rank(NINE) | next_to(table.table)) & table.in_play & ~table.table


@kernel
def is_over(table: Table) -> bool:
    return table.exits > 0 if table.ends == FIRST_OUT else count(table.playing) <= 1


@kernel
def deal(state: State) -> None:
    deal_cards(state, state.deck_size)


@kernel
def begin(state: State) -> None:
    tell_hands(state)
    go_out(state, empty_handed(state))
    if is_over(state):
        finish(state, state.playing)
        return
    if state.turn == NOBODY:
        state.turn = left_of(state.playing, state.dealer)
    state.turn = first_from(state.playing, state.turn)
    for seat in range(state.players):
        if state.table == 0 and has(state.hands[seat], opening_card(state)):
            state.turn = seat
        elif state.table == 0:
            tell(state, Kind.LACKS, seat, bit(opening_card(state)))


@kernel
def legal(state: State) -> int:
    """A player who can lay a card must."""
    cards = state.hands[state.turn] & wanted(state)
    return cards if cards else bit(PASS)


@kernel
def play(state: State, seat: int, action: int) -> None:
    state.rounds += 1
    if action == PASS:
        tell(state, Kind.PASS, seat)
        tell(state, Kind.LACKS, seat, wanted(state))
        if not wanted(state):  # only in a set-up position with gaps in its rows
            stall(state)
            return
    else:
        state.hands[seat] &= ~bit(action)
        state.table |= bit(action)
        tell(state, Kind.LAY, seat, bit(action))
        if not state.hands[seat]:
            go_out(state, bit(seat))
            if is_over(state):
                finish(state, state.playing)
                return
    state.turn = left_of(state.playing, seat)
