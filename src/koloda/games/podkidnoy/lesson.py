"""A first game of Podkidnoy."""

from koloda.games.lesson import Lesson, Step

LESSON = Lesson(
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
)
