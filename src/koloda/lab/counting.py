"""A simulation's worker: play a range of its games, and count how they went."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from koloda.engine.adapter import adapter_of
from koloda.engine.chance import load_seed
from koloda.engine.compiler import compile_kernel
from koloda.engine.game import Game
from koloda.engine.interface import length_of, state_of
from koloda.engine.layout import blank, large_blank, structure
from koloda.engine.origin import Origin
from koloda.engine.rules import Rules, Settings
from koloda.engine.seeds import derive
from koloda.lab.lineup import Lineup
from koloda.lab.playouts import OUTCOMES, Totals, count_game, opening, play_games
from koloda.lab.stats import Lengths, Outcomes, Stats

_BEFORE_LENGTHS = structure(Totals).lengths.offset // 8


@dataclass(frozen=True)
class Counts:
    """The numbers of a `Totals`, as far as its longest game."""

    numbers: NDArray[np.int64] = field(default_factory=lambda: np.zeros(1, np.int64))
    seconds: float = 0.0

    @property
    def games(self) -> int:
        return int(self.numbers[0])

    def __add__(self, other: "Counts") -> "Counts":
        short, long = sorted((self.numbers, other.numbers), key=len)
        numbers = long.copy()
        numbers[: len(short)] += short
        return Counts(numbers)


@dataclass(frozen=True)
class Run:
    settings: Settings
    lineup: Lineup
    seed: int

    @property
    def compiled(self) -> bool:
        return self.lineup.is_compiled(self.settings.rules)

    @property
    def _casual(self) -> int:
        return self.lineup.casual_seats(self.settings.rules)

    def prepare(self) -> None:
        if self.compiled:
            _kernel(self.settings.rules, bool(self._casual))
        else:
            self.lineup.prepare(self.settings.rules)

    def play(self, numbers: range) -> Counts:
        self.prepare()
        began, totals = time.perf_counter(), large_blank(Totals)
        totals.games = len(numbers)
        (self._play_compiled if self.compiled else self._play_from_python)(numbers, totals)
        used = _as_array(totals)[: _BEFORE_LENGTHS + totals.longest + 1]
        return Counts(used.copy(), time.perf_counter() - began)

    def _play_compiled(self, numbers: range, totals: Totals) -> None:
        adapter, casual = adapter_of(self.settings.rules), self._casual
        table = adapter.fill(blank(adapter.kernel.State), self.settings)
        load_seed(table, derive(self.seed, "simulate"))
        sight = blank(adapter.kernel.Sight) if casual else None
        state = large_blank(adapter.kernel.State)  # or two threads could share a cache line
        kernel = _kernel(self.settings.rules, bool(casual))
        kernel(state, table, sight, casual, numbers.start, totals)

    def _play_from_python(self, numbers: range, totals: Totals) -> None:
        for number in numbers:
            game = Game(Origin(self.settings, derive(self.seed, f"simulate {number}")))
            began = opening(state_of(game), number)
            self.lineup.play(game, self.seed, number)
            count_game(totals, state_of(game), length_of(game), began)

    def stats(self, counts: Counts, asked: int, seconds: float) -> Stats:
        settings, totals = self.settings, large_blank(Totals)
        _as_array(totals)[: len(counts.numbers)] = counts.numbers
        losses = tuple(totals.losses[: settings.players])
        lengths = counts.numbers[_BEFORE_LENGTHS:].tolist()
        rows = np.reshape(totals.by_trumps, (-1, len(OUTCOMES))).tolist()
        by_trumps = [Outcomes(*row) for row in rows] if has_trumps(settings.rules) else []
        while by_trumps and not by_trumps[-1].games:
            by_trumps.pop()
        return Stats(
            game=settings.rules.name,
            players=settings.players,
            dealer=settings.dealer,
            options=dict(settings.options),
            bots=self.lineup.names,
            seed=self.seed,
            games=totals.games,
            moves=totals.moves,
            rounds=totals.rounds,
            wins=tuple(totals.games - totals.draws - lost for lost in losses),
            losses=losses,
            draws=totals.draws,
            stalled=totals.stalled,
            seconds=seconds,
            finished=totals.games == asked,
            lengths=Lengths({rounds: games for rounds, games in enumerate(lengths) if games}),
            first_mover=Outcomes(*totals.first_mover),
            by_trumps=tuple(by_trumps),
        )


def has_trumps(game: Rules) -> bool:
    return hasattr(adapter_of(game).sight_type, "trump")


def _as_array(totals: Totals) -> NDArray[np.int64]:
    return np.frombuffer(totals, np.int64)  # type: ignore[call-overload, no-any-return]


@cache
def _kernel(game: Rules, casual: bool) -> Callable[..., int]:
    state, sight = (
        structure(cls) for cls in (adapter_of(game).kernel.State, adapter_of(game).kernel.Sight)
    )
    arguments = (state, state, sight if casual else None, int, int, structure(Totals))
    return compile_kernel(play_games, game.name, *arguments, nogil=True)
