"""Podkidnoy at a live table."""

from koloda.games.fool.table import FoolPlay

PLAY = FoolPlay()
