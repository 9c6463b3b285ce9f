"""How a game says what a learning agent should be shown of its table.

A game may do so in its module `observation`, and `lab.encoding` turns that into arrays.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

# "cards" and "seats" are sets. A "row" is part of an array of cards, and a "card" the first of it.
Shape = Literal["cards", "card", "row", "one_of", "seat", "seats", "number"]


@dataclass(frozen=True)
class Feature:
    """A field of a `Sight`: its namesake, unless `field` names another."""

    name: str
    shape: Shape
    most: int = 0  # a one_of's choices, or a number's greatest value unless it counts cards
    field: str = ""
    start: str = ""  # the fields that say which part of a row is meant
    stop: str = ""


@dataclass(frozen=True)
class ObservationSpec:
    most_moves: int = 100_000  # no game is longer
    features: tuple[Feature, ...] = ()  # besides those of every game
    more_actions: tuple[str, ...] = ()  # names for those past the adapter's words
    # A house rule that adds a feature and an action. A table without it keeps its shapes.
    by_option: Mapping[str, tuple[Feature, str]] = field(default_factory=dict)
