"""A first game of Drunkard."""

from koloda.games.lesson import Script, Step

LESSON = Script(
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
)
