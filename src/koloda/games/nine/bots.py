"""How the bots play Nine."""

from koloda.games import bots
from koloda.games.bots import Curriculum

_PLAYERS = (3, 3, 3, 4, 4, 5, 6)
_HOUSE_RULES: tuple[dict[str, object], ...] = ({}, {}, {}, {"ends": "one_left"}, {"cards": 52})


class BotSettings(bots.BotSettings):
    nets = {  # noqa: RUF012
        "nine": Curriculum(
            "nine",
            1_000_000,
            tuple((players, rules) for rules in _HOUSE_RULES for players in _PLAYERS),
        )
    }
