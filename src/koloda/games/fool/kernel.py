"""The rules that both Fool games share: the trump, beating, refilling, and the fool."""

import ctypes
from typing import Annotated

from koloda.engine import state as common
from koloda.engine.bits import (
    FIRST_WORD,
    SPADES,
    above,
    bit,
    count,
    is_joker,
    joker_like,
    left_of,
    right_of,
    suit_of,
    whole_suit,
)
from koloda.engine.jit import kernel
from koloda.engine.layout import MOST_CARDS, Flag, Seat, Small
from koloda.engine.notes import FACE_UP, PRIVATE, Kind, tell
from koloda.engine.state import NOBODY, deal_cards, tell_hands

TAKE = FIRST_WORD
LEAD, DEFEND, THROW_IN, ADD = range(4)  # ADD is throwing in after a take
MOST_TAKES = 100
NO_CARD = -1

# An attack never has more cards than the defender, so it is at most half the deck.
Row = Annotated[list[int], ctypes.c_int8 * (MOST_CARDS // 2)]


class Table(common.Public):
    spades_only: Flag  # two house rules of Podkidnoy
    jokers: Flag
    trump: Small  # the suit
    trump_card: Small  # it lies under the pack while there is one
    pack: Small  # cards left in it
    takes_in_a_row: Small

    phase: Small
    opener: Seat  # the seat whose lead this bout was
    leader: Seat
    defender: Seat
    laid: Small  # cards in the attack
    answered: Small
    attack: Row
    cover: Row


class State(common.State, Table):
    pass


@kernel
def beating(table: Table, card: int) -> int:
    """A higher card of its suit, a trump of another suit, or the joker of its colour."""
    suit = suit_of(card)
    trumps = whole_suit(table.trump) & ~whole_suit(suit)
    if not table.spades_only | table.jokers:  # as usual; random play feels even this much
        return above(card) | trumps
    if is_joker(card):
        return 0
    trumps = 0 if table.spades_only and suit == SPADES else trumps
    return above(card) | trumps | bit(joker_like(suit))


@kernel
def covers(state: State) -> int:
    """The defender's cards that beat the oldest unanswered card."""
    return state.hands[state.defender] & beating(state, state.attack[state.answered])


@kernel
def keep_jokers_off_the_bottom(state: State) -> None:
    """A joker has no suit to name, so it changes places with the last card that has."""
    last = place = state.deck_size - 1
    while is_joker(state.deck[place]):
        place -= 1
    state.deck[last], state.deck[place] = state.deck[place], state.deck[last]


@kernel
def deal_hands(state: State, hand_size: int) -> None:
    deal_cards(state, hand_size * state.players)
    state.pack = state.deck_size - hand_size * state.players
    state.trump_card = state.deck[state.deck_size - 1]
    state.trump = suit_of(state.trump_card)


@kernel
def turn_up_trump(state: State) -> None:
    tell_hands(state)
    if state.pack:
        tell(state, Kind.TRUMP, NOBODY, bit(state.trump_card), at=state.pack - 1)
    elif state.trump_card != NO_CARD:  # the deal used every card
        tell(state, Kind.TRUMP, state.dealer, bit(state.trump_card))


@kernel
def beside_dealer(table: Table, at_fool: bool) -> int:
    """Who leads at the fool, or out of the fool."""
    return (
        right_of(table.playing, table.dealer) if at_fool else left_of(table.playing, table.dealer)
    )


@kernel
def open_bout(state: State, opener: int, leader: int, defender: int) -> None:
    state.phase = LEAD
    state.opener = opener
    state.turn = state.leader = leader
    state.defender = defender
    tell(state, Kind.BOUT, leader, other=defender)


@kernel
def attack_with(state: State, seat: int, card: int) -> None:
    state.hands[seat] &= ~bit(card)
    state.table |= bit(card)
    state.attack[state.laid] = card
    state.laid += 1


@kernel
def beat_with(state: State, card: int) -> None:
    state.hands[state.defender] &= ~bit(card)
    state.table |= bit(card)
    state.cover[state.answered] = card
    tell(state, Kind.BEAT, state.defender, bit(card), at=state.attack[state.answered])
    state.answered += 1


@kernel
def draw(state: State, seat: int, hand_size: int) -> None:
    while state.pack and count(state.hands[seat]) < hand_size:
        card = state.deck[state.deck_size - state.pack]
        state.pack -= 1
        state.hands[seat] |= bit(card)
        tell(state, Kind.DRAW, seat, bit(card), seen=PRIVATE if state.pack else FACE_UP)


@kernel
def refill(state: State, hand_size: int) -> None:
    """The leader first, then clockwise, the defender last."""
    waiting = state.playing & ~bit(state.defender)
    seat = state.leader
    while state.pack and waiting:
        draw(state, seat, hand_size)
        waiting &= ~bit(seat)
        seat = left_of(state.playing & ~bit(state.defender), seat)
    draw(state, state.defender, hand_size)


@kernel
def clear_table(state: State, taken: int) -> None:
    """End the bout: the defender picks up `taken`, and the rest is discarded."""
    beaten = state.table & ~taken
    if beaten:
        state.discard |= beaten
        tell(state, Kind.DISCARD, state.defender, beaten)
    if taken:
        state.hands[state.defender] |= taken
        tell(state, Kind.PICK_UP, state.defender, taken)
    state.takes_in_a_row = state.takes_in_a_row + 1 if taken else 0
    state.table = state.laid = state.answered = 0
    state.rounds += 1
