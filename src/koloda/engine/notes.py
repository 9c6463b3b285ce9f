"""How a kernel says what a move did. A record without a notebook says nothing, at no cost."""

import ctypes
from collections.abc import Callable
from enum import IntEnum, auto
from typing import Annotated, Any

from koloda.engine.backend import compiled_as
from koloda.engine.layout import Count

MOST_NOTES = 160  # a deal to 26 seats from a position takes the most, about 110

FACE_UP, PRIVATE, FACE_DOWN = range(3)  # who sees the cards: all, the seats named, nobody


class Kind(IntEnum):
    DEAL = auto()
    PLACED = auto()
    GONE = auto()
    TRUMP = auto()
    SHOW = auto()
    BOUT = auto()
    LEAD = auto()
    THROW_IN = auto()
    BEAT = auto()
    TRANSFER = auto()
    TAKE = auto()
    GIVE_UP = auto()
    PASS = auto()
    DONE = auto()
    SWAP = auto()
    TAKE_TRUMP = auto()
    PICK_UP = auto()
    DISCARD = auto()
    DRAW = auto()
    LAY = auto()
    PULL = auto()
    PAIR = auto()
    FLIP = auto()
    TIE = auto()
    TRICK = auto()
    UNCLAIMED = auto()
    OUT = auto()
    REDEAL = auto()
    SHOW_TRUMP = auto()  # a transfer by a card that stays in the hand
    # What follows is only for a seat's memory, and is never narrated.
    LACKS = auto()  # the seat holds none of the cards
    ONE_OF = auto()  # the card about to move unseen is one of these
    SHUFFLED = auto()  # the last `at` cards of the seat's pile were shuffled
    HOLDS = auto()  # the seat holds exactly these cards


_Column = Annotated[list[int], ctypes.c_int8 * MOST_NOTES]


class Notebook:
    """The notes of the last move, a column a field."""

    note_cards: Annotated[list[int], ctypes.c_int64 * MOST_NOTES]
    notes: Count
    note_kind: _Column
    note_seat: _Column
    note_other: _Column
    note_at: _Column
    note_seen: _Column


def _write(
    state: Any,
    kind: Kind,
    seat: int,
    cards: int = 0,
    other: int = -1,
    at: int = -1,
    seen: int = FACE_UP,
) -> None:
    note = state.notes
    if note < MOST_NOTES:
        state.notes = note + 1
        state.note_kind[note] = kind.value
        state.note_seat[note] = seat
        state.note_cards[note] = cards
        state.note_other[note] = other
        state.note_at[note] = at
        state.note_seen[note] = seen


# What becomes of a note, by a field that the record has.
LISTENERS: dict[str, Callable[..., None]] = {"notes": _write}


def _choose(state: Any, *args: object, **kwargs: object) -> Any:
    return next((listen for field, listen in LISTENERS.items() if field in state.fields), tell)


@compiled_as(_choose)
def tell(
    state: object,
    kind: Kind,
    seat: int,
    cards: int = 0,
    other: int = -1,
    at: int = -1,
    seen: int = FACE_UP,
) -> None:
    """Note that `seat` did something with `cards`.

    `other` is the second seat, and `at` a place in a row: where the card lay, or what it covers.
    """
