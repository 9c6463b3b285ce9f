"""Play many games on the compiled kernels, on any number of workers."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from koloda.bots import bot, prepare, read_level
from koloda.bots.driving import play_out
from koloda.engine.chance import load_seed
from koloda.engine.compiler import compile_kernel
from koloda.engine.game import Game
from koloda.engine.layout import blank, large_blank, structure
from koloda.engine.origin import Origin
from koloda.engine.position import read_list
from koloda.engine.rules import Rules, Settings, Value
from koloda.engine.seeds import derive, read_seed
from koloda.errors import KolodaError, whole_number
from koloda.games import rules
from koloda.lab.playouts import Totals, count_game, play_games

MOST_GAMES = 10**12
MOST_WORKERS = 1024
_FIRST_BATCH = 64
_BATCH_MOVES = 1_000_000  # some tens of milliseconds: Ctrl-C and progress stay prompt


@dataclass(frozen=True)
class Stats:
    """Totals over the games played. They depend on the seed, and not on the workers."""

    game: str
    players: int
    dealer: int
    options: dict[str, Value]
    bots: tuple[str, ...]
    seed: int
    games: int
    moves: int
    rounds: int
    wins: tuple[int, ...]  # by seat
    losses: tuple[int, ...]
    draws: int  # the stalled ones included
    stalled: int
    seconds: float = field(compare=False)  # of play, without compiling

    def to_dict(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
        }


def simulate(
    game: str,
    games: int = 1000,
    players: int | None = None,
    *,
    bots: str | Sequence[str] = "random",
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    dealer: int | None = None,
    **options: object,
) -> Stats:
    """Play `games` games between bots: one level for all, or one for each seat.

    It runs on `workers` threads, a core each unless told, or else on `executor`. `progress` is
    called now and then with the number of games finished.
    """
    settings = rules(game)._settings(players, dealer, options)
    games = whole_number("games", games, 1, MOST_GAMES)
    workers = _cores() if workers is None else whole_number("workers", workers, 1, MOST_WORKERS)
    levels = _levels(bots, settings.players)
    # A seed short enough to type again, and for JSON to carry exactly.
    seed = read_seed(None) % 10**9 if seed is None else read_seed(seed)
    play_batch = _prepare(settings, levels, seed)

    began = time.perf_counter()
    totals = blank(Totals)
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(workers))
        running: deque[Future[Totals]] = deque()
        stack.callback(lambda: [future.cancel() for future in running])
        batches = _batches(games, workers, totals, play_batch.func is _play_compiled)
        while totals.games < games:
            while len(running) < 3 * workers and (batch := next(batches, None)):
                running.append(pool.submit(play_batch, *batch))
            _add(totals, running.popleft().result())
            if progress:
                progress(totals.games)

    losses = tuple(totals.losses[: settings.players])
    return Stats(
        game=settings.rules.name,
        players=settings.players,
        dealer=settings.dealer,
        options=dict(settings.options),
        bots=levels,
        seed=seed,
        games=totals.games,
        moves=totals.moves,
        rounds=totals.rounds,
        wins=tuple(games - totals.draws - lost for lost in losses),
        losses=losses,
        draws=totals.draws,
        stalled=totals.stalled,
        seconds=time.perf_counter() - began,
    )


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _levels(bots: object, players: int) -> tuple[str, ...]:
    levels = [bots] * players if isinstance(bots, str) else read_list("bots", bots)
    if len(levels) != players:
        raise KolodaError("error.bot.count", players=players, bots=len(levels))
    return tuple(map(read_level, levels))


def _prepare(settings: Settings, levels: tuple[str, ...], seed: int) -> "partial[Totals]":
    """What plays a batch. Whatever it needs is compiled first."""
    game = settings.rules
    if game.skill and not set(levels) <= {"random", "casual"}:
        for level in set(levels):
            prepare(game.name, level)
        return partial(_play_from_python, settings, levels, seed)
    casual = game.skill * sum((level == "casual") << seat for seat, level in enumerate(levels))
    _kernel(game, bool(casual))
    return partial(_play_compiled, settings, casual, seed)


def _batches(games: int, workers: int, so_far: Totals, quick: bool) -> Iterator[tuple[int, int]]:
    """First game and size, sized by how long the games have been, and smaller near the end."""
    first = 0
    while first < games:
        left = games - first
        size = _BATCH_MOVES * so_far.games // (so_far.moves + 10 * so_far.games + 1)
        size = min(left, max(_FIRST_BATCH, min(size, left // (2 * workers)))) if quick else 1
        yield first, size
        first += size


@cache
def _kernel(game: Rules, casual: bool) -> Callable[..., int]:
    state, sight = (
        structure(cls) for cls in (game._adapter.kernel.State, game._adapter.kernel.Sight)
    )
    arguments = (state, state, sight if casual else None, int, int, structure(Totals))
    return compile_kernel(play_games, game.name, *arguments, nogil=True)


def _play_compiled(settings: Settings, casual: int, seed: int, first: int, games: int) -> Totals:
    adapter = settings.rules._adapter
    table = adapter.fill(blank(adapter.kernel.State), settings)
    load_seed(table, derive(seed, "simulate"))
    totals = blank(Totals)
    totals.games = games
    sight = blank(adapter.kernel.Sight) if casual else None
    state = large_blank(adapter.kernel.State)  # or two threads could share a cache line
    _kernel(settings.rules, bool(casual))(state, table, sight, casual, first, totals)
    return totals


def _play_from_python(
    settings: Settings, levels: tuple[str, ...], seed: int, first: int, games: int
) -> Totals:
    totals = blank(Totals)
    for number in range(first, first + games):
        game = Game(Origin(settings, derive(seed, f"simulate {number}")))
        seeds = (derive(seed, f"bot {number} {seat}") for seat in range(game.players))
        play_out(game, [bot(*seated) for seated in zip(levels, seeds, strict=True)])
        totals.games += 1
        count_game(totals, game._state, len(game._steps))
    return totals


def _add(totals: Totals, batch: Totals) -> None:
    for name in ("games", "moves", "rounds", "draws", "stalled"):
        setattr(totals, name, getattr(totals, name) + getattr(batch, name))
    totals.losses[:] = [a + b for a, b in zip(totals.losses, batch.losses, strict=True)]
