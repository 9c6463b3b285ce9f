"""A first game of Prostoy."""

from koloda.games.lesson import Script, Step

LESSON = Script(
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
)
