"""How the bots play Podkidnoy."""

from koloda.games.bots import Curriculum
from koloda.games.fool.bots import FoolBotSettings

_TRANSFER, _TEAMS = {"transfer": True}, {"teams": True}


class BotSettings(FoolBotSettings):
    nets = {  # noqa: RUF012
        "podkidnoy-two": Curriculum(
            "podkidnoy",
            2_400_000,
            (*[(2, {})] * 33, *[(2, _TRANSFER)] * 6, (2, {"cards": 24})),
            first_rate=0.008,
            longest=140,
        ),
        "podkidnoy-many": Curriculum(
            "podkidnoy",
            1_200_000,
            (
                *[(3, {}), (4, {}), (4, {}), (5, {}), (6, {}), (4, _TEAMS), (6, _TEAMS)],
                *[(3, _TRANSFER), (4, _TRANSFER), (6, _TRANSFER), (4, _TEAMS | _TRANSFER)],
            ),
        ),
    }
