"""The optional modules of a game's folder. docs/adding-a-game.md lists them."""

import importlib
import importlib.util
from functools import cache
from types import ModuleType

PER_GAME_MODULES = ("kernel", "casual", "search", "facts")  # where `jit.per_game` may look


@cache
def part(game: str, name: str) -> ModuleType | None:
    """`games/<game>/<name>.py`, or None if the game does without it."""
    module = f"koloda.games.{game}.{name}"
    return importlib.import_module(module) if importlib.util.find_spec(module) else None
