"""A first game of Podkidnoy, transfers, and how to play well."""

from koloda.cards import RANKS, SUITS
from koloda.games.lesson import Script, Step

LESSON = Script(
    ["6H 7C 8D 8S 9S QD", "9C 7H 8H 10D QC JS"],
    {"pack": "8C AS 7S 7D 10H"},
    [
        Step("lead", "7C", "9C"),
        Step("throw_in", "9S", "7H"),
        Step("pass", "pass", "8H"),
        Step("take", "take", "10D"),
        Step("beat", "QD", "QC"),
        Step("trump", "6H", "pass"),
        Step("together", "8C 8D", "take"),
        Step("add", "8S"),
        Step("keep", "pass"),
        Step("ace", "AS", "10H, 7D"),
        Step("last", "8H"),
    ],
)


def _ending(
    yours: str,
    hers: str,
    *steps: Step,
    opening: str = "",
    trump: str = "H",
    open_hands: bool = True,
    **options: bool,
) -> Script:
    """The pack is empty and every other card has gone, so the solver can check what is taught."""
    held = f"{yours} {hers}".split()
    deck = [rank + suit for rank in RANKS[RANKS.index("6") :] for suit in SUITS]
    gone = [card for card in deck if card not in held]
    position = {"trump": trump, "discard": gone, "leader": 1 if opening else 0, **options}
    return Script([yours, hers], position, [*steps], opening, open_hands)


TOPICS = {
    "transfer": [
        _ending(
            "6C 6S 7D 7H",
            "7C 7S 9D 10S JC KD",
            Step("pass_on", "transfer 7D", "transfer 7S"),
            Step("back", "transfer 7H", "take"),
            Step("sixes", "6C 6S", "take"),
            opening="7C",
            open_hands=False,
            transfer=True,
        ),
        _ending(
            "8D 10C",
            "8C QS",
            Step("too_few", "10C", forbidden="transfer 8D"),
            Step("last", "8D", "take"),
            opening="8C",
            open_hands=False,
            transfer=True,
        ),
    ],
    "trumps": [
        _ending(
            "7H KC",
            "9C 9S QD",
            Step("suit", "KC", "9S", {"7H": "9S, take, QD", "take": "9S, QD"}),
            Step("need", "7H"),
            opening="9C",
        ),
        _ending(
            "6C 8D 9H",
            "QS KS AC AD",
            Step("lead", "6C", "AC, QS", {"9H": "take, 6C, AC, QS"}),
            Step("back", "9H"),
            Step("last", "8D", "AD"),
        ),
    ],
    "counting": [
        _ending(
            "7D QS",
            "9S KC",
            Step("lower", "QS", "take", {"7D": "9S, KC, QS"}),
            Step("free", "7D", "9S"),
            trump="S",
            open_hands=False,
        ),
        _ending(
            "10S AD",
            "8C JH KS",
            Step("higher", "AD", "KS, 8C", {"10S": "KS, 8C"}),
            Step("only", "10S"),
            trump="S",
            open_hands=False,
        ),
    ],
    "taking": [
        _ending(
            "8D 9H",
            "6D 8C 9D",
            Step("look", "take", "6D", {"9H": "9D, take, 6D"}),
            Step("safe", "8D", "", {"9H": "9D, take", "take": "9D"}),
            Step("club", "8C", "take"),
            Step("out", "9H", "take"),
            opening="8C",
        ),
        _ending(
            "6C 7H",
            "9C 9D KS",
            Step("stand", "7H", "", {"take": "9C, 7H, 9D"}),
            Step("last", "6C", "9C"),
            opening="KS",
        ),
    ],
    "endings": [
        _ending(
            "7C 7D AS",
            "9C 9D JD",
            Step("order", "AS", "take", {"7C": "9C, 7D, 9D, JD", "7D": "9D, 7C, 9C, JD"}),
            Step("pair", "7C 7D", "9C, 9D"),
        ),
        _ending(
            "6C 10D",
            "10C QD AS",
            Step("cover", "6C", "10C", {"10D": "QD, AS"}),
            Step("throw_in", "10D", "QD"),
        ),
    ],
}
