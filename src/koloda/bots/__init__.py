"""Bots. Each is given a view, and so sees no more than a player would."""

import random
from typing import TYPE_CHECKING, Protocol

from koloda.engine.seeds import read_seed
from koloda.errors import KolodaError, quoted, suggestion
from koloda.moves import Move

if TYPE_CHECKING:
    from koloda.engine.view import View


class Bot(Protocol):
    """Any object with this method is a bot."""

    def choose(self, view: "View") -> str:
        """One of `view.legal_moves()`."""


class RandomBot:
    """Every legal move is as likely as the next."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, view: "View") -> Move:
        return self._random.choice(_legal_moves(view))


class CasualBot(RandomBot):
    """Plays by each game's rules of thumb. In a game of pure chance there are none."""

    def choose(self, view: "View") -> Move:
        if not view.rules.skill:
            return super().choose(view)
        _legal_moves(view)
        return view._adapter.move_of(view._adapter.advise(view._sight), view._sight)


def _legal_moves(view: "View") -> list[Move]:
    if moves := view.legal_moves():
        return moves
    raise KolodaError("illegal.over" if view.turn is None else "error.bot.no_move")


_BOTS = {"random": RandomBot, "casual": CasualBot}
LEVELS = tuple(_BOTS)


def read_level(level: object) -> str:
    name = level.strip().casefold() if isinstance(level, str) else None
    if name not in _BOTS:
        raise KolodaError("error.bot.level", name=quoted(level), hint=suggestion(level, LEVELS))
    return name


def bot(level: str = "casual", seed: int | None = None) -> RandomBot:
    """A bot of this level, for any game. With a seed it always plays the same way."""
    return _BOTS[read_level(level)](read_seed(seed))
