"""Prostoy at a live table."""

from koloda.games.fool.table import FoolPlay


class ProstoyPlay(FoolPlay):
    bots_interject = True  # none overlooks the swap


PLAY = ProstoyPlay()
PLAY.bot_ratings = {
    "random": 1041,
    "novice": 1302,
    "casual": 1500,
    "skilled": 1615,
    "expert": 1761,
    "master": 1922,
}
