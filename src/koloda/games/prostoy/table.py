"""Prostoy at a live table."""

from koloda.games.fool.table import FoolPlay


class ProstoyPlay(FoolPlay):
    bots_interject = True  # none overlooks the swap


PLAY = ProstoyPlay()
PLAY.bot_ratings = {
    "random": 1064,
    "novice": 1305,
    "casual": 1500,
    "skilled": 1640,
    "expert": 1782,
    "master": 1944,
}
