"""Train a net by self-play. The same seed and number of games give the same net."""

import json
import random
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from koloda.bots.curricula import CURRICULA
from koloda.bots.net import Net
from koloda.bots.selfplay import Lesson, play_lesson
from koloda.bots.workspace import blank_world, layers_of, scratch
from koloda.engine.adapter import adapter_of
from koloda.engine.chance import load_seed
from koloda.engine.compiler import kernel_for
from koloda.engine.layout import large_blank
from koloda.engine.rules import read_settings
from koloda.engine.seeds import derive
from koloda.errors import KolodaError
from koloda.games import rules

LESSON = 50  # games at one table
STAGES = 20  # each ends with a checkpoint and an exam
EXAM = 2_000  # games against the casual bot, at most
LAST_RATE = 0.0003
TRACE = 0.7
DARING = 0.03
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
        self._net, self._elder = large_blank(Net), large_blank(Net)
        self._lesson = large_blank(Lesson)
        self._lesson.longest = self.curriculum.longest
        chance = random.Random(derive(seed, "weights"))
        for layer, weights in layers_of(self._net).items():
            weights.flat = [chance.gauss(0, _SPREAD[layer]) for _ in range(weights.size)]
        if self.checkpoint.exists():
            self._resume()

    @property
    def finished(self) -> bool:
        return len(self.exams) == STAGES

    def stage(self, progress: Callable[[int], object] | None = None) -> None:
        """The net as it stands becomes the elder, and the run goes on to its next checkpoint."""
        for name, layer in layers_of(self._elder).items():
            layer[...] = layers_of(self._net)[name]
        stage_ends = self.games * (len(self.exams) + 1) // STAGES
        while self.played < stage_ends:
            self._teach(min(LESSON, stage_ends - self.played))
            if progress:
                progress(self.played)
        self.exams.append(self._examine())
        run = {"games": self.games, "seed": self.seed, "played": self.played, "exams": self.exams}
        _save(self.checkpoint, layers_of(self._net) | {"run": np.array(json.dumps(run))})

    def write_weights(self) -> None:
        halved = {name: layer.astype(np.float16) for name, layer in layers_of(self._net).items()}
        _save(self.weights, halved)

    def _teach(self, games: int) -> None:
        """Seat 0 always learns. The others are the net too, or its elder, or the casual bot."""
        lesson, tables = self._lesson, self.curriculum.tables
        chance = random.Random(derive(self.seed, f"lesson {self.played}"))
        players, options = chance.choice(tables)
        seats = chance.choices(("net", "elder", "casual"), (6, 1, 3), k=players - 1)
        lesson.by_elder, lesson.by_thumb = (
            sum(2 << seat for seat, who in enumerate(seats) if who == kind)
            for kind in ("elder", "casual")
        )
        left = 1 - self.played / self.games
        lesson.rate = LAST_RATE + (self.curriculum.first_rate - LAST_RATE) * left**2
        lesson.trace, lesson.daring = TRACE, DARING * (1 + left) / 2
        self._play(players, options, "training", self.played, games)
        self.played += games

    def _examine(self) -> float:
        lesson = self._lesson
        players, options = self.curriculum.tables[0]
        lesson.by_elder, lesson.by_thumb = 0, (1 << players) - 2
        lesson.rate = lesson.daring = 0
        games = max(1, min(EXAM, self.games // (10 * STAGES)))
        return self._play(players, options, "exam", 0, games) / games

    def _play(
        self, players: int, options: Mapping[str, object], deals: str, first: int, games: int
    ) -> float:
        adapter, lesson = adapter_of(self._rules), self._lesson
        table, world, after = (blank_world(self._rules) for _ in range(3))
        adapter.fill(table, read_settings(self._rules, players, None, options))
        load_seed(table, derive(self.seed, deals))
        lesson.first, lesson.games, lesson.points = first, games, 0
        nets = (self._net, self._elder, scratch.thought, scratch.solver(_SOLVER_BITS))
        records = (lesson, *nets, table, world, after, adapter.sight_type())
        kernel_for(play_lesson, self._rules.name, *records)(*records)
        return lesson.points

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
