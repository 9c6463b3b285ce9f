"""A series in progress at one keyboard: its seats, its score and the game on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from koloda.bots import bot, prepare
from koloda.engine.game import Game
from koloda.engine.rules import Rules
from koloda.engine.seeds import derive
from koloda.errors import KolodaError, RecordError
from koloda.moves import Move
from koloda.records import load
from koloda.series import Series
from koloda.terminal.console.typed_moves import play_line
from koloda.terminal.local.saves import NOTE
from koloda.terminal.local.seats import Seat, noted_seats
from koloda.turns import one_turn


class LocalSeries:
    def __init__(self, seats: Sequence[Seat], earlier: Series, game: Game) -> None:
        for level in {seat.bot or "casual" for seat in seats}:
            prepare(game.name, level)
        self.seats = seats
        self.humans = [number for number, seat in enumerate(seats) if not seat.bot]
        self.earlier = earlier  # without this game, whose last move can still be taken back
        self.game = game
        self._before: list[Game] = []  # each typed line
        self._undone: list[tuple[int, Game]] = []  # the moves that each undo left, and what it took

    @classmethod
    def begin(
        cls, rules: Rules, seats: Sequence[Seat], seed: int | None, options: Mapping[str, Any]
    ) -> Self:
        series = Series(rules.name, len(seats), seed=seed, **options)
        return cls(seats, series, series.deal())

    @classmethod
    def resume(cls, path: Path) -> Self:
        """From any record. In one that was not saved here, you have the seat to move."""
        game = load(path)
        if NOTE not in game.notes:
            you = game.turn or 0
            seats = [Seat(bot="" if seat == you else "casual") for seat in range(game.players)]
            return cls(seats, _series_after(game), game)
        seats = noted_seats(game)
        saved = game.notes[NOTE].get("series")
        if not isinstance(saved, dict):
            raise RecordError("terminal.error.note", part="series")
        series = Series.from_dict(saved)
        if series.rules is not game.rules or series.players != game.players:
            raise RecordError("terminal.error.note", part="series")
        return cls(seats, series, game)

    def record(self) -> str:
        self.game.notes[NOTE] = {
            "names": [seat.name for seat in self.seats],
            "bots": [seat.bot for seat in self.seats],
            "finished": self.game.turn is None,
            "series": self.earlier.to_dict(),
        }
        return self.game.record()

    def play(self, seat: int, moves: Sequence[Move]) -> None:
        """A person's line: all of it, or none."""
        after = play_line(self.game, seat, moves)
        self._before.append(self.game)
        self.game, self._undone = after, []

    def play_bot(self) -> None:
        """The next move and any that bots add out of turn: the same after an undo or a resume."""
        game = self.game
        seed = derive(game.seed, f"bot {game.view(game.turn).move}")
        bots = [bot(seat.bot, seed) if seat.bot else None for seat in self.seats]
        for seat, move in one_turn(game, bots):
            game.play(move, seat)

    def undo(self) -> None:
        """Go back to before the last line that a person typed."""
        earlier = self._before.pop() if self._before else self._before_last_run()
        self._undone.append((len(earlier.moves), self.game))
        self.game = earlier

    def redo(self) -> None:
        """Go forward to where the last `undo` was typed."""
        if not self._undone or self._undone[-1][0] != len(self.game.moves):
            raise KolodaError("table.error.no_redo")
        self._before.append(self.game)
        _, self.game = self._undone.pop()

    def _before_last_run(self) -> Game:
        # Where lines began is not saved; a run of moves by one person is the nearest thing.
        movers = [seat for seat, _ in self.game.moves]
        kept = max((at for at, seat in enumerate(movers) if seat in self.humans), default=None)
        if kept is None:
            raise KolodaError("error.nothing_to_undo")
        while kept and movers[kept - 1] == movers[kept]:
            kept -= 1
        game = self.game.copy()
        for _ in movers[kept:]:
            game.undo()
        return game

    def score(self) -> Series:
        """The series as it stands, with this game counted if it is over."""
        series = Series.from_dict(self.earlier.to_dict())
        if self.game.turn is None:
            series.score(self.game)
        return series

    def set_level(self, seats: Sequence[int], level: str) -> None:
        prepare(self.game.name, level)
        self.seats = [
            replace(seat, bot=level) if at in seats else seat for at, seat in enumerate(self.seats)
        ]

    def deal(self, scored: Series) -> None:
        self.earlier, self.game, self._before = scored, scored.deal(), []
        self._undone = []


def _series_after(game: Game) -> Series:
    options: dict[str, Any] = game.options
    try:
        return Series(game.name, game.players, seed=game.seed, dealer=game.dealer, **options)
    except KolodaError:  # a position, or a deck of its own, that cannot be dealt again
        del options["cards"]
        return Series(game.name, game.players, seed=game.seed, dealer=game.dealer, **options)
