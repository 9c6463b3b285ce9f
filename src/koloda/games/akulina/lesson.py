"""A first game of Akulina."""

from koloda.games.lesson import Script, Step

LESSON = Script(
    ["7C 7D 8C 9H JD KS", "8D 9S 10C QS AD", "10H JC QH KD AC"],
    {"leader": 0},
    [
        Step("pull", "pull 2", "pull 5, pull 2"),
        Step("pairs", "pull 5", "pull 1, pull 1"),
        Step("witch", "pull 2", "pull 3, pull 2"),
        Step("last", "pull 1", "pull 1"),
    ],
)
