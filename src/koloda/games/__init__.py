"""The games: each folder here that has `RULES`. docs/adding-a-game.md says what else it holds.

The modules beside this one hold the defaults for their namesakes in a game's folder.
"""

import math
import pkgutil
from importlib import import_module

from koloda.engine.rules import Rules, plain
from koloda.errors import KolodaError, quoted, suggestion


def _discover() -> list[Rules]:
    """By each one's `ORDER`; those with none come last, by name."""
    folders = sorted(found.name for found in pkgutil.iter_modules(__path__) if found.ispkg)
    packages = [import_module(f"{__name__}.{folder}") for folder in folders]
    packages.sort(key=lambda package: getattr(package, "ORDER", math.inf))
    return [package.RULES for package in packages if hasattr(package, "RULES")]


_ALL = _discover()
_BY_NAME = {plain(name): game for game in _ALL for name in (game.name, *game.aliases)}

GAMES = tuple(game.name for game in _ALL)


def rules(game: str) -> Rules:
    """The game of this name: any of its names, in any letter case."""
    found = isinstance(game, str) and (_BY_NAME.get(game) or _BY_NAME.get(plain(game)))
    if not found:
        names = (name.replace("_", " ") for name in _BY_NAME)
        raise KolodaError("error.game", name=quoted(game), hint=suggestion(game, names, GAMES))
    return found


def family_of(game: Rules) -> str | None:
    """The folder of what it shares with kindred games."""
    return getattr(import_module(f"{__name__}.{game.name}"), "FAMILY", None)
