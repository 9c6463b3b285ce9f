"""The bots that do not look ahead."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.errors import KolodaError
from koloda.games.bots import bot_settings
from koloda.moves import Move

if TYPE_CHECKING:
    from koloda.engine.game import View


def legal_moves(view: "View") -> list[Move]:
    if moves := view.legal_moves():
        return moves
    raise KolodaError("illegal.over" if view.turn is None else "error.bot.no_move")


class RandomBot:
    """Every legal move is as likely as the next. In a game of pure chance, every bot is this."""

    level = "random"

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, view: "View") -> Move:
        moves = legal_moves(view)
        if len(moves) == 1:
            return moves[0]
        return self._think(view, moves) if view.rules.skill else self._random.choice(moves)

    def interject(self, view: "View") -> Move | None:
        """A move out of turn, or None to wait."""
        return None

    def _think(self, view: "View", moves: Sequence[Move]) -> Move:
        return self._random.choice(moves)


class CasualBot(RandomBot):
    """Plays by each game's rules of thumb."""

    level = "casual"

    def interject(self, view: "View") -> Move | None:
        moves = view.legal_moves() if view.seat != view.turn else ()
        return next(
            (move for move in moves if move.word in bot_settings(view.rules).free_moves), None
        )

    def _think(self, view: "View", moves: Sequence[Move]) -> Move:
        from koloda.engine import interface  # naming the levels must not bring in Numba

        return interface.move_for(view, interface.advised_action(view))


class NoviceBot(CasualBot):
    """Knows what to do, but often gives way to a beginner's habits."""

    level = "novice"

    def interject(self, view: "View") -> Move | None:
        return None

    def _think(self, view: "View", moves: Sequence[Move]) -> Move:
        from koloda.engine.interface import beginners_move

        sound = super()._think(view, moves)
        if self._random.random() < _LAPSES:
            return beginners_move(view, moves) or sound
        return sound


_LAPSES = 0.5
