"""The vector environment against the batch that it stands on, and a dataset's speed and memory.

    python benchmarks/learning.py [--steps 2000] [--rows 1000000 10000000] [--format parquet]

Times are CPU time on one thread. Memory is the peak of a process of its own, on Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import koloda
from koloda.lab.batch import Batch
from koloda.lab.gymnasium import vector_env

SIZE = 1024


def steps_a_second(
    step: Callable[[object], object], choose: Callable[[], object], steps: int
) -> float:
    """The agent's choosing is not counted."""
    spent = 0.0
    for _ in range(steps):
        actions, began = choose(), time.thread_time()
        step(actions)
        spent += time.thread_time() - began
    return SIZE * steps / spent


def environments(steps: int) -> None:
    for game in koloda.GAMES:
        batch, many = Batch(game, SIZE, seed=1), vector_env(game, SIZE, opponents="casual")
        batch.reset()
        many.reset(seed=1)
        alone = steps_a_second(batch.step, partial(batch.choose, "casual"), steps)
        seated = steps_a_second(many.step, lambda m=many: m.action_masks().argmax(1), steps)
        print(
            f"{game:10} Batch {alone / 1e6:5.2f} M moves/s; vector_env {seated / 1e6:5.2f} M"
            f" agent's steps/s, with {batch.players - 1} opponents' moves: {seated / alone:.0%}"
        )


def export(rows: int, suffix: str) -> None:
    trial = koloda.simulate("durak", 1000, bots="casual", seed=1)
    games = rows * trial.games // trial.moves
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / f"moves.{suffix}"
        words = f"-m koloda export durak --games {games} --bots casual --seed 1 --json --out"
        child = subprocess.Popen([sys.executable, *words.split(), out], stdout=subprocess.PIPE)
        written = json.load(child.stdout)["rows"]
        used = os.wait4(child.pid, 0)[2]
        peak = used.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
        print(
            f"{written:>11,} rows of {suffix}: {used.ru_utime + used.ru_stime:.1f} s, "
            f"peak {peak:.0f} MiB, file {out.stat().st_size / 2**20:.0f} MiB"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--rows", type=int, nargs="*", default=[10**6, 10**7])
    parser.add_argument("--format", default="parquet")
    asked = parser.parse_args()
    environments(asked.steps)
    for count in asked.rows:
        export(count, asked.format)
