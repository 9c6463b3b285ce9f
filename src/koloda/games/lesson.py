"""The script of a first game, which is `lesson.LESSON` in a game's folder.

The learner has the first hand, and always wins.
"""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Step:
    name: str
    moves: str  # the learner's
    replies: str = ""  # the others', until the learner is asked again


@dataclass(frozen=True)
class Lesson:
    hands: list[str]
    position: dict[str, Any]  # as `koloda.setup` takes it
    steps: list[Step]
