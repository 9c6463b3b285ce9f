"""The layout of a net's table of habits: how a kind of move changes the odds of a kind of card."""

from enum import IntEnum, auto

LIKE_NET, LIKE_CASUAL = STYLES = range(2)


class Cue(IntEnum):
    """How a card stands to a move that its possible holder has made."""

    LOWER_THAN_LEAD = 0
    MATE_OF_LEAD = auto()
    LOWER_THAN_THROWN = auto()
    NOT_THROWN = auto()
    NOT_ADDED = auto()  # after a take
    LOWER_THAN_COVER = auto()
    MATE_OF_COVER = auto()
    TOOK_ONE = auto()  # it would have beaten the card
    TOOK_MORE = auto()
    NOT_TRANSFERRED = auto()


_STAGES = 3
_CLASSES = 4  # plain and low, plain and high, and the same of trumps
# Then a factor for each card that comes out, which makes the two styles' likelihoods comparable.
EVENING_OUT = len(Cue) * _STAGES * _CLASSES
HABITS = EVENING_OUT + 1


def stage_of(pack: int) -> int:
    return (pack <= 12) + (pack <= 4)


def habit_of(cue: Cue, stage: int, card_class: int) -> int:
    return (cue * _STAGES + stage) * _CLASSES + card_class
