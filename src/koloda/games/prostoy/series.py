"""A series of Prostoy."""

from koloda.games.fool.series import FoolSeries

RULE = FoolSeries()
