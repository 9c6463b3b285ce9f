"""Akulina, or Witch: discard pairs, and do not be left with the queen of spades."""

from koloda.engine import rules
from koloda.engine.rules import AUTO, Rules, options


class Limits(rules.Limits):
    def default_deck(self, players: int) -> int:
        return 32 if players <= 6 else 52


ORDER = 1
RULES = Rules(
    name="akulina",
    aliases=("Witch", "Sorceress", "Акулина", "Ведьма"),
    players=range(2, 27),
    default_players=4,
    options=options(
        "akulina", cards=(AUTO, 32, 36, 52), opening_round=(True, False), pairs=("rank", "colour")
    ),
    round_name="pull",
    skill=False,
)
