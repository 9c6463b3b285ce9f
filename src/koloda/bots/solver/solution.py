"""The exact value of an endgame, its best moves, and a line of play."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from koloda.bots.scratch import scratch
from koloda.bots.search.new_world import world_of
from koloda.bots.search.world import WAIT, World, mover
from koloda.bots.solver.kernel import TABLE_BITS, UNKNOWN, is_open, likeliest
from koloda.bots.solver.moves import list_choices, value_after
from koloda.cards import bits_of
from koloda.engine.adapter import adapter_of
from koloda.engine.game import Game
from koloda.engine.interface import state_of
from koloda.engine.jit import kernel_for
from koloda.engine.layout import duplicate
from koloda.engine.state import NOBODY
from koloda.errors import BudgetError, KolodaError, whole_number
from koloda.games.bots import bot_settings
from koloda.moves import Move

POSITIONS = 20_000_000
_MOST_POSITIONS = 10**12
_SLICE = 1_000_000  # between chances for Ctrl-C; the table keeps what each slice has proved


@dataclass(frozen=True)
class Solution:
    seat: int  # to move
    value: int  # for that seat: 1 is a win, 0 a draw, -1 a loss
    best: tuple[Move, ...]  # every move that keeps the value
    values: dict[Move, int]  # of every legal move
    line: tuple[tuple[int, Move], ...]  # best play to the end, with the seat of each move
    positions: int  # looked at

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "value": self.value,
            "best": [str(move) for move in self.best],
            "values": {str(move): value for move, value in self.values.items()},
            "line": [{"seat": seat, "move": str(move)} for seat, move in self.line],
            "positions": self.positions,
        }


def solve(game: Game, positions: int = POSITIONS) -> Solution:
    """Solve a Fool game with two players left and an empty pack, or raise `BudgetError`."""
    positions = whole_number("positions", positions, 1, _MOST_POSITIONS)
    if not isinstance(game, Game):
        raise KolodaError("error.solve.not_a_game")
    if not bot_settings(game.rules).solver:
        raise KolodaError("error.solve.game", game=game.rules)
    if game.turn is None:
        raise KolodaError("illegal.over")
    world = world_of(state_of(game), game.view(None))
    if not is_open(world):
        raise KolodaError("error.solve.pack" if world.pack else "error.solve.players")
    solver, adapter = scratch.solver(TABLE_BITS), adapter_of(game.rules)
    choices_of = kernel_for(list_choices, game.rules.name, world)
    value_of = kernel_for(value_after, game.rules.name, solver, world, 0, 0)

    def outcome(world: World, action: int) -> tuple[int, World]:
        while (left := positions - solver.nodes) > 0:
            after, before = duplicate(world), solver.nodes
            if (value := value_of(solver, after, action, min(left, _SLICE))) != UNKNOWN:
                return value, after
            if solver.nodes - before < min(left, _SLICE):  # it ran out of depth, not of budget
                break
        raise BudgetError("error.solve.budget", positions=positions)

    values = {
        adapter.move_of(action, world): outcome(world, action)[0]
        for action in bits_of(choices_of(world))
    }
    value = max(values.values())

    line = []
    while world.turn != NOBODY:
        seat = mover(world)
        keep = value if seat == game.turn else -value
        for action in _natural_first(world, choices_of(world)):
            kept, after = outcome(world, action)
            if kept == keep:
                break
        if action != WAIT:
            line.append((seat, adapter.move_of(action, world)))
        world = after
    best = tuple(move for move, own in values.items() if own == value)
    return Solution(game.turn, value, best, values, tuple(line), solver.nodes)


def _natural_first(world: World, actions: int) -> Iterator[int]:
    """Waiting comes before adding a card, and the cheapest card before the rest."""
    while actions:
        action = WAIT if actions >> WAIT & 1 else likeliest(world, actions)
        actions &= ~(1 << action)
        yield action
