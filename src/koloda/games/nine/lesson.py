"""A first game of Nine."""

from koloda.games.lesson import Script, Step

LESSON = Script(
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
)
