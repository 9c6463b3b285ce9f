"""The deals. The learner has the first hand, and always wins."""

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


LESSONS = {
    "podkidnoy": Lesson(
        ["6H 7C 8D 8S 9S QD", "9C 7H 8H 10D QC JS"],
        {"pack": "8C AS 7S 7D 10H"},
        [
            Step("lead", "7C", "9C"),
            Step("throw_in", "9S", "7H"),
            Step("pass", "pass", "8H"),
            Step("take", "take", "pass, 10D"),
            Step("beat", "QD", "QC"),
            Step("trump", "6H", "pass"),
            Step("together", "8C 8D 8S", "take"),
            Step("add", "8H"),
            Step("last", "AS", "10H"),
        ],
    ),
    "prostoy": Lesson(
        ["7C 9D 9H JC QD", "10C AD 10D 8H 7H"],
        {"pack": "KH 8C 7D 6D 6S KC AC AS", "leader": 0},
        [
            Step("lead", "7C, done", "10C, AD, done"),
            Step("take", "take", "10D, done"),
            Step("beat", "QD"),
            Step("pair", "9D 9H JC, done", "take"),
            Step("swap", "swap"),
            Step("five", "KC KH AC AD AS, done", "take"),
            Step("last", "6S, done", "take"),
        ],
    ),
    "nine": Lesson(
        ["9C JC 7C 9D QD", "10C QC 10D 6C JD AC", "8C KC 8D 7D 6D KD"],
        {},
        [
            Step("open", "9C", "10C 8C"),
            Step("up", "JC", "QC KC"),
            Step("row", "9D", "10D 8D"),
            Step("down", "7C", "6C 7D"),
            Step("pass", "pass", "JD 6D"),
            Step("last", "QD"),
        ],
    ),
    "akulina": Lesson(
        ["7C 7D 8C 9H JD KS", "8D 9S 10C QS AD", "10H JC QH KD AC"],
        {"leader": 0},
        [
            Step("pull", "pull 2", "pull 5, pull 2"),
            Step("pairs", "pull 5", "pull 1, pull 1"),
            Step("witch", "pull 2", "pull 3, pull 2"),
            Step("last", "pull 1", "pull 1"),
        ],
    ),
    "drunkard": Lesson(
        ["KH 7C 9D AS QC KD", "8S JD 9C 6H"],
        {"leader": 0},
        [
            Step("flip", "flip", "flip"),
            Step("won", "flip", "flip"),
            Step("lost", "flip", "flip"),
            Step("tie", "flip", "flip"),
            Step("under", "flip", "flip"),
            Step("last", "flip", "flip"),
        ],
    ),
}
