"""Russian card games: Akulina, Nine, Podkidnoy and Prostoy Durak, and Drunkard.

>>> import koloda
>>> game = koloda.setup("podkidnoy", hands=["7H", "9H"], trump="S", leader=0)
>>> game.legal_moves()
['7H']
"""

import importlib
from typing import TYPE_CHECKING, Any

from koloda.cards import Card, read_cards
from koloda.engine.result import Result
from koloda.engine.rules import Option, Rules, RuleSet
from koloda.errors import (
    AmbiguousError,
    BudgetError,
    IllegalMoveError,
    KolodaError,
    RecordError,
    UnreadableError,
)
from koloda.games import GAMES, rules
from koloda.moves import Move, read_moves

if TYPE_CHECKING:
    from koloda.bots import LEVELS, Bot, bot, prepare
    from koloda.bots.solver.solution import Solution, solve
    from koloda.coach.hints import Hint, hint
    from koloda.coach.report import Review
    from koloda.coach.reviewing import accuracy, review
    from koloda.engine.events import Event
    from koloda.engine.game import Game, View
    from koloda.lab.arena import Standings, arena
    from koloda.lab.simulation import Stats, simulate
    from koloda.records import load
    from koloda.series import Series
    from koloda.start import new, setup

__version__ = "0.1.0"
__all__ = [
    "GAMES",
    "LEVELS",
    "AmbiguousError",
    "Bot",
    "BudgetError",
    "Card",
    "Event",
    "Game",
    "Hint",
    "IllegalMoveError",
    "KolodaError",
    "Move",
    "Option",
    "RecordError",
    "Result",
    "Review",
    "RuleSet",
    "Rules",
    "Series",
    "Solution",
    "Standings",
    "Stats",
    "UnreadableError",
    "View",
    "accuracy",
    "arena",
    "bot",
    "hint",
    "load",
    "new",
    "prepare",
    "read_cards",
    "read_moves",
    "review",
    "rules",
    "setup",
    "simulate",
    "solve",
]

# Most of these bring in Numba, which `koloda --help` should not wait for.
_ON_FIRST_USE = {
    "koloda.bots": ("LEVELS", "Bot", "bot", "prepare"),
    "koloda.bots.solver.solution": ("Solution", "solve"),
    "koloda.coach.hints": ("Hint", "hint"),
    "koloda.coach.report": ("Review",),
    "koloda.coach.reviewing": ("accuracy", "review"),
    "koloda.engine.events": ("Event",),
    "koloda.engine.game": ("Game", "View"),
    "koloda.lab.arena": ("Standings", "arena"),
    "koloda.lab.simulation": ("Stats", "simulate"),
    "koloda.records": ("load",),
    "koloda.series": ("Series",),
    "koloda.start": ("new", "setup"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _ON_FIRST_USE.items():
            if name in names:
                value = globals()[name] = getattr(importlib.import_module(module), name)
                return value
        raise AttributeError(f"module 'koloda' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
