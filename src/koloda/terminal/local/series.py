"""A series in progress at one keyboard: its seats, its score and the game on the table."""

import datetime
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from koloda.bots import LEVELS, Bot, bot, prepare
from koloda.bots.loading import is_level
from koloda.engine.game import Game
from koloda.engine.interface import has_unseen_cards
from koloda.engine.rules import Rules
from koloda.engine.seeds import derive
from koloda.errors import KolodaError, RecordError
from koloda.lab.own_bots import BotProcess, OwnBot
from koloda.locales import Phrase
from koloda.moves import Move
from koloda.records import load
from koloda.series import Series
from koloda.terminal.console.typed_moves import play_line
from koloda.terminal.local.saves import NOTE
from koloda.terminal.local.seats import Seat, noted_seats
from koloda.turns import one_turn


class LocalSeries:
    def __init__(self, seats: Sequence[Seat], earlier: Series, game: Game) -> None:
        self.own_bots = sorted({seat.bot for seat in seats if not is_level(seat.bot)})
        self._processes = {spec: BotProcess(spec) for spec in self.own_bots}
        self._seated: dict[int, OwnBot] = {}  # in this deal
        self.report: Callable[[Phrase], None] = print  # told when one of those fails
        self.absent: list[str] = []  # bots that a save has, and `casual` plays for
        for level in {seat.bot if seat.bot in LEVELS else "casual" for seat in seats}:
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
    def resume(cls, path: Path, own_bots: Collection[str] = ()) -> Self:
        """From any record. In one that was not saved here, you have the seat to move.

        Anyone may have written the file, so only those of its bots are run that the user has named.
        """
        if has_unseen_cards(game := load(path)):
            raise RecordError("error.unseen.play_on")
        noted = {seat.bot for seat in noted_seats(game)} if NOTE in game.notes else set()
        if any(is_level(spec) or spec not in noted for spec in own_bots):
            raise KolodaError("cli.error.resume")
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
        absent = sorted(spec for spec in noted if not is_level(spec) and spec not in own_bots)
        seats = [replace(seat, bot="casual") if seat.bot in absent else seat for seat in seats]
        resumed = cls(seats, series, game)
        resumed.absent = absent
        return resumed

    def close(self) -> None:
        for process in self._processes.values():
            process.close()

    def record(self) -> str:
        self.game.notes[NOTE] = {
            "names": [seat.name for seat in self.seats],
            "bots": [seat.bot for seat in self.seats],
            "date": datetime.date.today().isoformat(),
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
        bots = [self._bot(at, seed) if seat.bot else None for at, seat in enumerate(self.seats)]
        for seat, move in one_turn(game, bots):
            game.play(move, seat)

    def _bot(self, seat: int, seed: int) -> Bot:
        if not (process := self._processes.get(self.seats[seat].bot)):
            return bot(self.seats[seat].bot, seed)
        if seat not in self._seated:
            self._seated[seat] = OwnBot(process, derive(self.game.seed, f"own {seat}"), self.report)
        return self._seated[seat]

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
        self._seated = {}
        self._undone = []


def _series_after(game: Game) -> Series:
    options: dict[str, Any] = game.options
    try:
        return Series(game.name, game.players, seed=game.seed, dealer=game.dealer, **options)
    except KolodaError:  # a position, or a deck of its own, that cannot be dealt again
        del options["cards"]
        return Series(game.name, game.players, seed=game.seed, dealer=game.dealer, **options)
