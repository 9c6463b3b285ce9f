"""Hand a plan's matches out in batches: here, to an executor, or to processes of our own."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait

from koloda.bots import prepare
from koloda.errors import KolodaError
from koloda.lab.arena.entrants import maker_of, warm_up
from koloda.lab.arena.matches import play_matches
from koloda.lab.arena.plan import Plan
from koloda.lab.arena.processes import play_sealed, processes, seal
from koloda.lab.arena.tally import Tally

_BATCH_SECONDS = 0.2  # long enough to hide the hand-over; short enough to lose to Ctrl-C


def run(plan: Plan, workers: int, executor: Executor | None) -> Generator[Tally, None, None]:
    """The tally of each batch as it is finished, after an empty one when play begins."""
    workers = min(workers, plan.matches)
    batches = _Batches(plan.matches, workers)
    if executor is None and workers == 1:
        yield play_matches(plan, range(0))
        while numbers := batches.take():
            yield batches.count(play_matches(plan, numbers))
        return

    # Levels compile here, once, for workers to load. A user's bot moves only in a worker.
    prepare(plan.settings.rules.name)
    for name, entry in plan.entries.items():
        make = maker_of(name, entry)
        if name not in plan.guests:
            warm_up(name, make, plan.settings)
    try:
        if executor is not None:
            yield from _share_out(plan, lambda n: executor.submit(play_matches, plan, n), batches)
        else:
            sealed = seal(plan)
            with processes(workers, plan.settings.rules.name) as pool:
                yield from _share_out(plan, lambda n: pool.submit(play_sealed, sealed, n), batches)
    except BrokenExecutor as error:
        key = "arena.error.killed_by" if plan.guests else "arena.error.killed"
        raise KolodaError(key, bots=plan.guests, seed=plan.seed) from error


class _Batches:
    """Sized by how long matches have taken, and smaller near the end."""

    def __init__(self, matches: int, workers: int) -> None:
        self.workers, self._matches = workers, matches
        self._taken = self._done = 0
        self._seconds = 1e-9

    def take(self) -> range:
        left = self._matches - self._taken
        size = int(_BATCH_SECONDS * self._done / self._seconds)
        size = min(left, max(1, min(size, self._done, left // (2 * self.workers))))
        self._taken += size
        return range(self._taken - size, self._taken)

    def count(self, tally: Tally) -> Tally:
        self._done += len(tally.matches)
        self._seconds += tally.seconds
        return tally


def _share_out(
    plan: Plan, submit: Callable[[range], Future[Tally]], batches: _Batches
) -> Iterator[Tally]:
    # One worker warms up ahead of the rest, so that what a user's bot compiles is compiled once.
    running = {submit(range(0))} if plan.guests else set()
    try:
        if not running:
            yield Tally()
        while True:
            # Windows does not break into an endless wait for Ctrl-C.
            done, running = wait(running, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in done:
                yield batches.count(future.result())
            if running and not done:
                continue
            while len(running) < 2 * batches.workers and (numbers := batches.take()):
                running.add(submit(numbers))
            if not running:
                return
    finally:
        for future in running:
            future.cancel()
