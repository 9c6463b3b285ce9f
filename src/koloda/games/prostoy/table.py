"""Prostoy at a live table."""

from koloda.games.fool.table import FoolPlay


class ProstoyPlay(FoolPlay):
    bots_interject = True  # none overlooks the swap


PLAY = ProstoyPlay()
