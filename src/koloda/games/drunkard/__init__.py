"""Drunkard, or War: turn up the top card, and the highest takes the trick."""

from collections.abc import Sequence

from koloda.cards import Card
from koloda.engine import rules
from koloda.engine.rules import Rules, RuleSet, options


class Limits(rules.Limits):
    def check_cards(
        self, cards: Sequence[Card], size: int | None, jokers: bool, whole: bool
    ) -> None:
        if size is not None:  # otherwise any cards will do
            super().check_cards(cards, size, jokers, whole)


ORDER = 5
RULES = Rules(
    name="drunkard",
    aliases=("Pyanitsa", "War", "Пьяница"),
    players=range(2, 27),
    default_players=2,
    options=options(
        "drunkard",
        cards=(36, 24, 32, 52),
        face_down=(0, 1, 2, 3),
        six_beats_ace=(False, True),
        pickup=("shuffled", "as_played", "winner_first"),
        ends=("two_left", "one_left"),
        jokers=(False, True),
    ),
    round_name="trick",
    skill=False,
    rule_sets=(
        RuleSet("drunkard", "classic", {}),
        RuleSet("drunkard", "sixes", {"six_beats_ace": True}),
        RuleSet("drunkard", "jokers", {"jokers": True}),
        RuleSet("drunkard", "war", {"cards": 52, "face_down": 3, "ends": "one_left"}),
    ),
)
