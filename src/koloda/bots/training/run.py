"""Train a net by self-play. The same seed and number of games give the same net."""

import json
import random
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from koloda.bots.net.network import Net
from koloda.bots.net.weights import layers_of
from koloda.bots.scratch import scratch
from koloda.bots.search.new_world import blank_world
from koloda.bots.training.curricula import CURRICULA
from koloda.bots.training.selfplay import SelfPlay, self_play
from koloda.engine.adapter import adapter_of
from koloda.engine.chance import load_seed
from koloda.engine.jit import kernel_for
from koloda.engine.layout import large_blank
from koloda.engine.rules import read_settings
from koloda.engine.seeds import derive
from koloda.errors import KolodaError
from koloda.games import rules

GAMES_A_TABLE = 50
STAGES = 20  # each ends with a checkpoint and an exam
EXAM = 2_000  # games against the casual bot, at most
LAST_RATE = 0.0003
TRACE = 0.7
EXPLORATION = 0.03
_SPREAD = {"first": 0.04, "second": 0.09, "third": 0.15}  # of the weights at the start
_SOLVER_BITS = 13


class Training:
    """One net's run. It goes on from its checkpoint in `folder`, if there is one."""

    def __init__(self, name: str, folder: Path, games: int | None = None, seed: int = 0) -> None:
        self.curriculum = CURRICULA[name]
        self.games = games or self.curriculum.games
        self.seed = seed
        self.weights = folder / f"{name}.npz"
        self.checkpoint = folder / f"{name}.checkpoint.npz"
        self.played = 0
        self.exams: list[float] = []  # the score against the casual bot after each stage
        self._rules = rules(self.curriculum.game)
        self._net, self._earlier = large_blank(Net), large_blank(Net)
        self._job = large_blank(SelfPlay)
        self._job.longest = self.curriculum.longest
        chance = random.Random(derive(seed, "weights"))
        for layer, weights in layers_of(self._net).items():
            weights.flat = [chance.gauss(0, _SPREAD[layer]) for _ in range(weights.size)]
        if self.checkpoint.exists():
            self._resume()

    @property
    def finished(self) -> bool:
        return len(self.exams) == STAGES

    def stage(self, progress: Callable[[int], object] | None = None) -> None:
        """The net as it stands becomes the earlier one, and the run goes to its next checkpoint."""
        for name, layer in layers_of(self._earlier).items():
            layer[...] = layers_of(self._net)[name]
        stage_ends = self.games * (len(self.exams) + 1) // STAGES
        while self.played < stage_ends:
            self._teach(min(GAMES_A_TABLE, stage_ends - self.played))
            if progress:
                progress(self.played)
        self.exams.append(self._examine())
        run = {"games": self.games, "seed": self.seed, "played": self.played, "exams": self.exams}
        _save(self.checkpoint, layers_of(self._net) | {"run": np.array(json.dumps(run))})

    def write_weights(self) -> None:
        halved = {name: layer.astype(np.float16) for name, layer in layers_of(self._net).items()}
        _save(self.weights, halved)

    def _teach(self, games: int) -> None:
        """Seat 0 always learns. The others are the net too, the earlier one, or casual."""
        job, tables = self._job, self.curriculum.tables
        chance = random.Random(derive(self.seed, f"lesson {self.played}"))
        players, options = chance.choice(tables)
        seats = chance.choices(("net", "earlier", "casual"), (6, 1, 3), k=players - 1)
        job.by_earlier, job.by_casual = (
            sum(2 << seat for seat, who in enumerate(seats) if who == kind)
            for kind in ("earlier", "casual")
        )
        left = 1 - self.played / self.games
        job.rate = LAST_RATE + (self.curriculum.first_rate - LAST_RATE) * left**2
        job.trace, job.exploration = TRACE, EXPLORATION * (1 + left) / 2
        self._play(players, options, "training", self.played, games)
        self.played += games

    def _examine(self) -> float:
        job = self._job
        players, options = self.curriculum.tables[0]
        job.by_earlier, job.by_casual = 0, (1 << players) - 2
        job.rate = job.exploration = 0
        games = max(1, min(EXAM, self.games // (10 * STAGES)))
        return self._play(players, options, "exam", 0, games) / games

    def _play(
        self, players: int, options: Mapping[str, object], deals: str, first: int, games: int
    ) -> float:
        adapter, job = adapter_of(self._rules), self._job
        table, world, after = (blank_world(self._rules) for _ in range(3))
        adapter.fill(table, read_settings(self._rules, players, None, options))
        load_seed(table, derive(self.seed, deals))
        job.first, job.games, job.points = first, games, 0
        nets = (self._net, self._earlier, scratch.units, scratch.solver(_SOLVER_BITS))
        records = (job, *nets, table, world, after, adapter.sight_type())
        kernel_for(self_play, self._rules.name, *records)(*records)
        return job.points

    def _resume(self) -> None:
        try:
            with np.load(self.checkpoint, allow_pickle=False) as saved:
                run = json.loads(str(saved["run"]))
                for name, layer in layers_of(self._net).items():
                    layer[...] = saved[name]
            same_run = (run["games"], run["seed"]) == (self.games, self.seed)
            self.played, self.exams = int(run["played"]), list(map(float, run["exams"]))
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise KolodaError("error.train.damaged", path=repr(str(self.checkpoint))) from error
        if not same_run:
            path = repr(str(self.checkpoint))
            raise KolodaError(
                "error.train.other_run", path=path, games=run["games"], seed=run["seed"]
            )


def _save(path: Path, arrays: Mapping[str, Any]) -> None:
    """Whole or not at all, so that an interruption leaves the last checkpoint good."""
    partial = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            np.savez_compressed(file, **arrays)
        partial.replace(path)
    except OSError as error:
        raise KolodaError("error.train.write", path=repr(str(path)), why=error.strerror) from error
