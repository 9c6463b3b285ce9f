"""The scripts of lessons, in a game's `lesson.py`: `LESSON` is its first game, and `TOPICS` has a
few short deals under each further lesson's name.

The learner has the first hand, and always wins. A forced pass need not be written.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Step:
    name: str
    moves: str  # the learner's
    replies: str = ""  # the others', until the learner is asked again
    # These make the step a question. Each is a move that loses the win, with how play would go on.
    mistakes: Mapping[str, str] = field(default_factory=dict)
    forbidden: str = ""  # a move that the step is about, whose refusal a tap on its card gets


@dataclass(frozen=True)
class Script:
    hands: list[str]
    position: dict[str, Any]  # as `koloda.setup` takes it
    steps: list[Step]
    opening: str = ""  # the others' moves before the first step
    open_hands: bool = False
