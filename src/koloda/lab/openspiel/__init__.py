"""Importing this registers `koloda_podkidnoy` and the rest with OpenSpiel. See docs/lab.md."""

from koloda.games import GAMES, rules
from koloda.lab.openspiel.games import register, register_class
from koloda.lab.openspiel.ismcts import ISMCTS
from koloda.lab.openspiel.small_durak import SmallDurak, small_durak_type

__all__ = ["ISMCTS"]

for _name in GAMES:
    register(rules(_name))
register_class(small_durak_type(), SmallDurak)
