"""Importing this registers `koloda_podkidnoy` and the rest with OpenSpiel. See docs/lab.md."""

from koloda.games import GAMES, rules
from koloda.lab.openspiel.games import register
from koloda.lab.openspiel.ismcts import ISMCTS

__all__ = ["ISMCTS"]

for _name in GAMES:
    register(rules(_name))
