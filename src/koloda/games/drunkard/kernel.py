"""The rules of Drunkard."""

from koloda.engine import state as common
from koloda.engine.bits import (
    ACE,
    FIRST_WORD,
    bit,
    count,
    first_bits,
    has,
    left_of,
    lowest,
    rank_of,
    without_lowest,
)
from koloda.engine.chance import shuffle
from koloda.engine.jit import kernel
from koloda.engine.layout import Count, Flag, Seats, Small, SmallPerCard, SmallPerSeat
from koloda.engine.notes import FACE_DOWN, FACE_UP, Kind, tell
from koloda.engine.state import NOBODY, empty_handed, finish, go_out, next_seat, stall, tell_hands

FLIP = FIRST_WORD
SHUFFLED, AS_PLAYED, WINNER_FIRST = range(3)
TWO_LEFT, ONE_LEFT = range(2)
MOST_TRICKS = 100_000
NO_CARD = -1


class Table(common.Public):
    face_down: Small
    six_beats_ace: Flag
    pickup: Small
    ends: Small
    jokers: Flag  # their rank is above the ace, and they need no other rule

    flipping: Seats  # those in this round of flips
    to_flip: Seats
    ties: Small  # in this trick
    up: SmallPerSeat  # the rank that each of those flipping has turned up
    laid: Small  # cards on the table
    laid_by: SmallPerCard
    shown: SmallPerCard  # NO_CARD for one that lies face down


class State(common.State, Table):
    on_table: SmallPerCard  # as played
    top: SmallPerSeat
    bottom: SmallPerSeat
    under: SmallPerCard  # the next card down its pile, so a pile is a chain from `top`

    # An earlier position, taken at ever longer intervals, to notice a circle (Brent's method).
    remember_at: Count
    past_top: SmallPerSeat
    past_under: SmallPerCard


class Sight(common.Sight, Table):
    pass


@kernel
def put_under(state: State, seat: int, card: int) -> None:
    if state.hands[seat]:
        state.under[state.bottom[seat]] = card
    else:
        state.top[seat] = card
    state.bottom[seat] = card
    state.under[card] = NO_CARD
    state.hands[seat] |= bit(card)


@kernel
def put_on_table(state: State, seat: int, card: int, seen: int) -> None:
    state.on_table[state.laid] = card
    state.laid_by[state.laid] = seat
    state.shown[state.laid] = card if seen == FACE_UP else NO_CARD
    state.laid += 1
    if seen == FACE_UP:
        state.table |= bit(card)


@kernel
def lay_top_card(state: State, seat: int, seen: int) -> int:
    card = state.top[seat]
    state.top[seat] = state.under[card]
    state.hands[seat] &= ~bit(card)
    put_on_table(state, seat, card, seen)
    tell(state, Kind.FLIP, seat, bit(card), seen=seen)
    return card


@kernel
def highest_up(table: Table) -> int:
    """The seats that turned up the highest rank in this round of flips."""
    best = best_seats = sixes = 0
    six = rank_of(lowest(table.in_play))
    seats = table.flipping
    while seats:
        seat = lowest(seats)
        rank = table.up[seat]
        best_seats = (0 if rank > best else best_seats) | (rank >= best) << seat
        best = max(best, rank)
        sixes |= (rank == six) << seat
        seats = without_lowest(seats)
    return sixes if table.six_beats_ace and best == ACE and sixes else best_seats


@kernel
def tell_taken(state: State, winner: int, place: int, at: int) -> None:
    seen = FACE_DOWN if state.shown[place] == NO_CARD else FACE_UP
    tell(state, Kind.TRICK, winner, bit(state.on_table[place]), at=at, seen=seen)


@kernel
def take_trick(state: State, winner: int) -> None:
    taken = 0  # the places of the cards that have left the table
    if state.pickup == WINNER_FIRST:
        for place in range(state.laid):
            if state.laid_by[place] == winner:
                tell_taken(state, winner, place, place - count(taken))
                put_under(state, winner, state.on_table[place])
                taken |= bit(place)
    for place in range(state.laid):
        if not has(taken, place):
            tell_taken(state, winner, place, 0)
    if state.pickup == SHUFFLED:
        shuffle(state, state.on_table, state.laid)
        tell(state, Kind.SHUFFLED, winner, at=state.laid)
    for place in range(state.laid):
        if not has(taken, place):
            put_under(state, winner, state.on_table[place])
    state.laid = state.table = 0


@kernel
def has_come_back(state: State) -> bool:
    """Whether the piles are as they were when last remembered."""
    for seat in range(state.players):
        if state.top[seat] != state.past_top[seat]:
            return False
    for card in range(len(state.under)):  # noqa: SIM110 (kernels have no generators)
        if state.under[card] != state.past_under[card]:
            return False
    return True


@kernel
def goes_in_circles(state: State) -> bool:
    if state.pickup == SHUFFLED or state.laid:
        return False
    if state.remember_at and has_come_back(state):
        return True
    if state.rounds >= state.remember_at:
        state.remember_at = 2 * state.rounds + 1
        for seat in range(state.players):
            state.past_top[seat] = state.top[seat]
        for card in range(len(state.under)):
            state.past_under[card] = state.under[card]
    return False


@kernel
def call_flips(table: Table, seats: int) -> None:
    table.flipping = table.to_flip = seats
    table.turn = left_of(seats, table.dealer)


@kernel
def next_trick(state: State) -> None:
    go_out(state, empty_handed(state))
    state.ties = 0
    survivors = 2 if state.ends == TWO_LEFT and state.players > 2 else 1
    if state.playing == 0:
        finish(state, 0)
    elif count(state.playing) <= survivors:
        finish(state, first_bits(state.players) & ~state.playing)
    elif state.rounds >= MOST_TRICKS or goes_in_circles(state):
        stall(state)
    else:
        call_flips(state, state.playing)


@kernel
def settle(state: State) -> None:
    """Everyone has flipped: the trick is won, or those who tie flip again."""
    best = highest_up(state)
    if count(best) > 1:
        tied = best
        while tied:
            tell(state, Kind.TIE, lowest(tied))
            tied = without_lowest(tied)
        best &= ~empty_handed(state)
    if count(best) > 1:
        state.ties += 1
        call_flips(state, best)
        return
    if best:
        take_trick(state, lowest(best))
    else:
        tell(state, Kind.UNCLAIMED, NOBODY)
    state.rounds += 1
    next_trick(state)


@kernel
def deal(state: State) -> None:
    seat = state.dealer
    for place in range(state.deck_size):
        seat = next_seat(state, seat)
        put_under(state, seat, state.deck[place])


@kernel
def begin(state: State) -> None:
    tell_hands(state, FACE_DOWN)
    next_trick(state)


@kernel
def own_cards(state: State, seat: int) -> int:
    """Nobody sees a pile, not even its owner."""
    return 0


@kernel
def legal(state: State) -> int:
    return bit(FLIP)


@kernel
def play(state: State, seat: int, action: int) -> None:
    if state.ties:
        for _ in range(min(state.face_down, count(state.hands[seat]) - 1)):
            lay_top_card(state, seat, FACE_DOWN)
    state.up[seat] = rank_of(lay_top_card(state, seat, FACE_UP))
    state.to_flip &= ~bit(seat)
    if state.to_flip:
        state.turn = left_of(state.to_flip, seat)
    else:
        settle(state)
