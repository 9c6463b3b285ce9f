"""A won endgame, searched through: how hard it is to win, and the defence that makes it hardest.

Each of the winner's decisions has *odds*: the legal moves for each one that keeps the win, doubled
where the casual bot would go wrong. A line's odds are their product. The winner takes the line
with the shortest odds and the loser forces the longest, and difficulty is their logarithm.
"""

from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from math import log2
from typing import NamedTuple

from koloda.bots.scratch import scratch
from koloda.bots.search.new_world import world_of
from koloda.bots.solver.kernel import WIN
from koloda.bots.solver.moves import value_after
from koloda.bots.solver.solution import POSITIONS
from koloda.cards import bits_of
from koloda.coach.puzzles.puzzle import GAME, YOU
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game, View
from koloda.engine.interface import legal_actions, state_of
from koloda.engine.jit import kernel_for
from koloda.engine.layout import duplicate
from koloda.errors import BudgetError
from koloda.moves import Move
from koloda.start import new

LARGEST = 200  # positions in a proof; more are not for a person to work out
_TABLE_BITS = 16


class _Line(NamedTuple):
    odds: Fraction
    length: int
    move: Move


def obvious(game: Game) -> Move:
    """The casual bot's move, without the cost of making it a view."""
    adapter = adapter_of(game.rules)
    sight = adapter.sight(state_of(game), state_of(game).turn)
    return adapter.move_of(adapter.advise(sight), sight)


def winning_moves(game: Game) -> list[Move]:
    """As `solve` finds them, several times sooner for wanting no line and no history."""
    world, solver = world_of(state_of(game), _no_history()), scratch.solver(_TABLE_BITS)
    value_of = kernel_for(value_after, game.rules.name, solver, world, 0, 0)
    return [
        move
        for action, move in zip(bits_of(legal_actions(game)), game.legal_moves(), strict=True)
        if value_of(solver, duplicate(world), action, POSITIONS) == WIN
    ]


@cache
def _no_history() -> View:
    return new(GAME, seed=0).view(None)


class Proof:
    """For positions that seat `YOU` wins."""

    def __init__(self) -> None:
        self._lines: dict[Hashable, _Line] = {}

    def difficulty(self, game: Game) -> float:
        return round(log2(self._line(game).odds), 1)

    def move(self, game: Game) -> Move:
        """Your surest move, or the opponent's most stubborn."""
        return self._line(game).move

    def _line(self, game: Game) -> _Line:
        state = state_of(game)
        unbeaten = frozenset(state.attack[state.answered : state.laid])
        key = (*state.hands[:2], state.table, unbeaten, state.phase, state.turn)
        if key not in self._lines:
            if len(self._lines) >= LARGEST:
                raise BudgetError("error.solve.budget", positions=LARGEST)
            self._lines[key] = self._search(game)
        return self._lines[key]

    def _search(self, game: Game) -> _Line:
        legal = game.legal_moves()
        if game.turn != YOU:
            return max((self._after(game, move) for move in legal), key=lambda line: line[:2])
        if len(legal) == 1:
            return self._after(game, legal[0])
        winning = winning_moves(game)
        surest = min((self._after(game, move) for move in winning), key=lambda line: line[:2])
        odds = Fraction(len(legal), len(winning))
        if odds > 1 and obvious(game) not in winning:
            odds *= 2
        return surest._replace(odds=surest.odds * odds)

    def _after(self, game: Game, move: Move) -> _Line:
        game = game.copy()
        game.play(move)
        odds, length = (Fraction(1), 0) if game.turn is None else self._line(game)[:2]
        return _Line(odds, length + 1, move)
