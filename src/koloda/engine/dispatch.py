"""The few functions that every game's kernel offers, for code written once for all games."""

from typing import Any

from koloda.engine.bits import count, lowest, without_lowest
from koloda.engine.chance import any_of, roll, shuffle, warm_up
from koloda.engine.jit import copy_shared, kernel, per_game
from koloda.engine.notes import Kind, tell
from koloda.engine.state import NOBODY, Sight, State, stall

SHUFFLED, STACKED, ARRANGED = range(3)  # a game starts from a seed, a given deck, or a position


@per_game
def deal(state: State) -> None:
    """Hand out the deck."""
    raise NotImplementedError


@per_game
def must_redeal(state: State) -> bool:
    """Whether the hands just dealt from a shuffle are thrown in."""
    return False


@per_game
def begin(state: State) -> None:
    """Start play from the hands as they are, just dealt or set up."""
    raise NotImplementedError


@per_game
def legal(state: State) -> int:
    """The actions of the seat to move."""
    raise NotImplementedError


@per_game
def play(state: State, seat: int, action: int) -> None:
    """Make a move that is known to be legal."""
    raise NotImplementedError


@per_game
def out_of_turn(state: State, seat: int) -> int:
    """The actions of a seat that is not to move."""
    return 0


@per_game
def early(state: State, seat: int) -> int:
    """What a seat that is not to move could do, were it asked now."""
    return 0


@kernel
def gather_deck(state: State) -> None:
    """Take the hands back, and put the deck in rising order."""
    for seat in range(state.players):
        state.hands[seat] = 0
    cards = state.in_play
    for place in range(state.deck_size):
        state.deck[place], cards = lowest(cards), without_lowest(cards)


@kernel
def start(state: State, how: int) -> None:
    warm_up(state)
    while how != ARRANGED:
        if how == SHUFFLED:
            shuffle(state, state.deck, state.deck_size)
        else:  # roll as the shuffle would, so that later chance is the same
            for _ in range(state.deck_size - 1):
                roll(state)
        deal(state)
        if how == STACKED or not must_redeal(state):
            break
        tell(state, Kind.REDEAL, NOBODY)
        gather_deck(state)
    begin(state)
    if state.stalled:
        stall(state)


@kernel
def legal_now(state: State) -> int:
    return 0 if state.turn == NOBODY else legal(state)


@kernel
def look(sight: Sight, state: State, seat: int) -> None:
    """Fill a sight with what `seat` sees; NOBODY is an onlooker."""
    copy_shared(sight, state)
    for other in range(state.players):
        sight.counts[other] = count(state.hands[other])
    sight.seat = seat
    sight.hand = sight.legal = sight.early = 0
    if seat == NOBODY:
        return
    sight.hand = own_cards(state, seat)
    if seat == state.turn:
        sight.legal = legal(state)
    elif state.turn != NOBODY:
        sight.legal = out_of_turn(state, seat)
        sight.early = early(state, seat) & ~sight.legal


@per_game
def own_cards(state: State, seat: int) -> int:
    """The cards that a player may look at."""
    return state.hands[seat]


def advise(sight: Sight) -> int:
    """The action that rules of thumb choose, from the game's module `casual`."""
    return lowest(sight.legal)


per_game(advise, "casual")


@kernel
def play_at_random(state: State) -> None:
    play(state, state.turn, any_of(state, legal(state)))


# From Python a move is one call, which gives back the next legal actions.


def first_step(state: State, how: int) -> int:
    start(state, how)
    return legal_now(state)


def step(state: Any, seat: int, action: int) -> int:
    state.notes = 0
    play(state, seat, action)
    return legal_now(state)


def ask_advice(sight: Sight) -> int:
    return advise(sight)
