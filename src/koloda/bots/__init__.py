"""Bots. Each is given a view, and so sees no more than a player would."""

import math
from typing import TYPE_CHECKING, Protocol

from koloda.bots.simple import CasualBot, NoviceBot, RandomBot
from koloda.engine.seeds import read_seed
from koloda.errors import KolodaError, quoted, suggestion, whole_number
from koloda.games import rules

if TYPE_CHECKING:
    from koloda.engine.game import View

_SIMPLE = {"random": RandomBot, "novice": NoviceBot, "casual": CasualBot}
LEVELS = (*_SIMPLE, "skilled", "expert", "master")
_MOST_WORK = 10**12


class Bot(Protocol):
    """Any object with this method is a bot."""

    def choose(self, view: "View") -> str:
        """One of `view.legal_moves()`."""


def read_level(level: object) -> str:
    name = level.strip().casefold() if isinstance(level, str) else ""
    if name not in LEVELS:
        raise KolodaError("error.bot.level", name=quoted(level), hint=suggestion(level, LEVELS))
    return name


def bot(
    level: str = "casual",
    seed: int | None = None,
    *,
    work: int | None = None,
    seconds: float | None = None,
) -> RandomBot:
    """A bot of this level, for any game.

    With a seed it always plays the same way. `work` is what a level that searches may spend on a
    move; `seconds` also stops it by the clock, at the price of that sameness.
    """
    level, seed = read_level(level), read_seed(seed)
    work = None if work is None else whole_number("work", work, 1, _MOST_WORK)
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise KolodaError("error.bot.seconds", value=quoted(seconds))
    if level in _SIMPLE:
        return _SIMPLE[level](seed)
    from koloda.bots.expert import ExpertBot  # these bring in Numba
    from koloda.bots.master import MasterBot
    from koloda.bots.skilled import SkilledBot

    searching = {kind.level: kind for kind in (SkilledBot, ExpertBot, MasterBot)}
    return searching[level](seed, work, seconds)


def searches(game: str, level: str) -> bool:
    """Whether a level has kernels of its own in this game, which take a while to compile."""
    return rules(game).skill and level not in _SIMPLE


def prepare(game: str, level: str = "casual") -> None:
    """Compile a game and a level of bot now, or load them, so that no later move has to wait."""
    from koloda.engine.adapter import adapter_of

    chosen, level = rules(game), read_level(level)
    for entry in ("start", "step", "look", *["advise"] * chosen.skill):
        getattr(adapter_of(chosen), entry)
    if searches(game, level):
        from koloda.bots.master import compile_all

        compile_all(chosen, master=level == "master")
