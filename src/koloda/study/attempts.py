"""An attempt at a puzzle. The client sends all its moves each time, so nothing need be kept."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import koloda
from koloda.coach.puzzles.puzzle import YOU, Puzzle
from koloda.locales import say
from koloda.study.frames import Json, Viewpoint

if TYPE_CHECKING:
    from koloda.coach.puzzles.proof import Proof

_OPPONENT = "table.bot.3"  # Koschei, who is hard to finish off


def about(puzzle: Puzzle) -> Json:
    fields = ("number", "grade", "difficulty", "rating", "themes")
    return {name: getattr(puzzle, name) for name in fields}


@lru_cache(maxsize=32)
def _proof(puzzle: Puzzle) -> "Proof":
    """It grows as it is used, which is safe since all attempts share one thread."""
    from koloda.coach.puzzles.proof import Proof  # this brings in Numba

    return Proof()


class Attempt:
    def __init__(self, puzzle: Puzzle, lang: str) -> None:
        names = [say("study.you", lang), say(_OPPONENT, lang)]
        self._puzzle, self._game = puzzle, puzzle.start()
        self._viewpoint = Viewpoint(YOU, open=True, names=names, lang=lang, you=True)
        self._frames = [self._viewpoint.frame(self._game)]
        for move in puzzle.opening.split():
            self._play(move)

    def judge(self, moves: Sequence[str], show_solution: bool) -> Json:
        """Every position so far; after a wrong move, or for the solution, on to the end."""
        game = self._game
        for move in moves:
            self._play(move)
            if (value := self._value()) < 1:
                if game.turn is not None:
                    for _, best in koloda.solve(game).line:
                        self._play(best)
                return self._answer("draws" if value == 0 else "loses")
            self._reply()
        if game.turn is None:
            return self._answer("solved")
        if show_solution:
            while game.turn is not None:
                self._play(_proof(self._puzzle).move(game))
            return self._answer("shown")
        self._frames[-1]["view"]["legal_moves"] = game.legal_moves()
        return self._answer("playing")

    def _play(self, move: str) -> None:
        self._game.play(move)
        self._frames.append(self._viewpoint.frame(self._game))

    def _value(self) -> int:
        game = self._game
        if result := game.result:
            return (YOU in result.winners) - (YOU in result.losers)
        return koloda.solve(game).value * (1 if game.turn == YOU else -1)

    def _reply(self) -> None:
        """As at a table, nobody has to tap a pass that is the only move."""
        game = self._game
        while game.turn is not None and (game.turn != YOU or game.legal_moves() == ["pass"]):
            self._play(_proof(self._puzzle).move(game))

    def _answer(self, status: str) -> Json:
        names = self._viewpoint.names
        return about(self._puzzle) | {"status": status, "names": names, "frames": self._frames}
