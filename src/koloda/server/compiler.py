"""Get the games' kernels ready without holding up the server.

Numba's compiler keeps the GIL for seconds on end. So a child process compiles into the cache, and
this one only loads from there, which it does in a thread.
"""

import asyncio
import logging
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import product
from pathlib import Path

import koloda
from koloda.bots import LEVELS, searches
from koloda.table.views.picks import first_picks

log = logging.getLogger(__name__)

Need = tuple[str, str]  # a game, and one of these two levels
_PLAIN, _SEARCHING = "casual", "master"


def _need(game: str, level: str) -> Need:
    return game, _SEARCHING if searches(game, level) else _PLAIN


class Compiler:
    def __init__(self) -> None:
        self.compiled: frozenset[tuple[str, str]] = frozenset()  # games, each with a level
        self._jobs: dict[Need, Future[None]] = {}
        self._children: list[subprocess.Popen[bytes]] = []
        self._importing = threading.Lock()
        self._closed = False

    async def prepare(self, game: str, level: str = _PLAIN) -> None:
        need = _need(game, level)
        if need[1] != _PLAIN:
            await self.prepare(game)
        job = self._jobs.get(need)
        if job is None or (job.done() and job.exception()):
            job = self._jobs[need] = Future()
            job.set_running_or_notify_cancel()  # so that one who stops waiting cannot cancel it
            # A daemon, so that Ctrl+C does not wait for the compiler.
            threading.Thread(target=self._work, args=(need, job), daemon=True).start()
        if not job.done():
            await asyncio.wrap_future(job)
        job.result()

    async def prepare_ahead(self, games: Sequence[str]) -> None:
        """One at a time, the searching bots last, and only while no table waits for another."""
        for level, game in product((_PLAIN, _SEARCHING), games):
            for wanted in (*self._jobs, (game, level)):
                try:
                    await self.prepare(*wanted)
                except Exception:
                    log.exception("Could not compile %s", wanted[0])
                    return

    def close(self) -> None:
        self._closed = True
        for child in self._children:
            child.terminate()

    def _work(self, need: Need, job: Future[None]) -> None:
        try:
            with self._importing:  # two threads importing one package can deadlock
                mark = _mark(*need)
            if mark and not mark.exists():
                self._compile_apart(need)
            if not self._closed:
                with self._importing:
                    _exercise(*need)
                    self.compiled |= {
                        (need[0], level) for level in LEVELS if _need(need[0], level) == need
                    }
                job.set_result(None)
        except Exception as error:
            job.set_exception(error)

    def _compile_apart(self, need: Need) -> None:
        """If this fails, the game is compiled here instead, which is only slower."""
        nowhere = subprocess.DEVNULL
        with suppress(OSError):
            command = [sys.executable, "-P", "-m", __name__, *need]
            child = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            self._children.append(child)
            child.wait()


def _mark(game: str, level: str) -> Path | None:
    """A file that says that the cache has the game; None where there can be no cache."""
    from koloda.engine import compiler, dispatch

    compiler.announce = lambda _: None  # the table says it
    folder = compiler.cache_folder("served", ["koloda.bots"], game)
    source = Path(dispatch.__file__).stat().st_mtime_ns  # Numba's cache minds a fresh install
    return folder and folder / f"{game}.{level}.{sys.implementation.cache_tag}.{source}.served"


def _exercise(game: str, level: str) -> None:
    """Do once all that a table does, so that nothing is left to compile or import."""
    from koloda.engine import transport

    koloda.prepare(game, level)
    played = koloda.Series(game, seed=0).deal()
    view = played.view(played.turn)
    transport.pack_view(view)
    view.sample(seed=0)
    first_picks(view)
    koloda.bot(level, seed=0, work=1).choose(view)


if __name__ == "__main__":
    _exercise(*sys.argv[1:])
    if done := _mark(*sys.argv[1:]):
        done.touch()
