"""Hints, solutions and reviews: worked out off the event loop, a bounded amount at a time.

There are two lanes, each with one thread. A short question never waits behind a review, and a
review stands aside while short ones are answered, so analysis takes about one core at most.
"""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from koloda.errors import KolodaError
from koloda.table.refusals import Refusal

T = TypeVar("T")
Progress = Callable[[int, int], None]  # done, of a total
Charge = Callable[[], None]  # called only if there is new work to do, which it may refuse

_STAND_ASIDE = 0.25  # seconds a step at most, so that a stream of hints cannot starve a review


def _nothing(*_: object) -> None:
    pass


class _Abandoned(Exception):
    """Nobody waits for the answer any more."""


@dataclass
class _Lane:
    room: int  # for questions, with the one being answered
    memory: int  # answers kept
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "analysis"))
    jobs: dict[Hashable, "_Job"] = field(default_factory=dict)
    answers: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)

    def remember(self, key: Hashable, answer: object) -> None:
        self.answers[key] = answer
        if len(self.answers) > self.memory:
            self.answers.popitem(last=False)


@dataclass
class _Job:
    answer: "asyncio.Future[Any]" = field(init=False)
    askers: list[Progress] = field(default_factory=list)
    abandoned: bool = False

    def tell(self, done: int, total: int) -> None:
        for asker in self.askers:
            asker(done, total)


class Analysis:
    """`key` names a question: equal keys get one answer, which all share and none may change.

    Work is dropped when every task that awaits it has been cancelled. What it raises is raised
    to those tasks, and is not remembered. A full lane refuses with `unavailable`.
    """

    def __init__(self, questions: int = 16, reviews: int = 6) -> None:
        self._short, self._long = _Lane(questions, memory=256), _Lane(reviews, memory=32)
        self._calm = threading.Event()  # no short question is open
        self._calm.set()

    @property
    def waiting(self) -> tuple[int, int]:
        """How many short questions and reviews are in line or under way."""
        return len(self._short.jobs), len(self._long.jobs)

    async def answer(self, key: Hashable, work: Callable[[], T], charge: Charge = _nothing) -> T:
        """For work of a fraction of a second."""
        return await self._ask(self._short, key, lambda _: work(), _nothing, charge)

    async def ponder(
        self,
        key: Hashable,
        work: Callable[[Progress], T],
        progress: Progress = _nothing,
        charge: Charge = _nothing,
    ) -> T:
        """For work of seconds, which must report often: that is when it can be held or stopped.

        `progress` hears those reports on the event loop.
        """
        return await self._ask(self._long, key, work, progress, charge)

    def close(self) -> None:
        for lane in (self._short, self._long):
            for key in list(lane.jobs):
                self._drop(lane, key)
            lane.thread.shutdown(wait=False)

    async def _ask(
        self,
        lane: _Lane,
        key: Hashable,
        work: Callable[[Progress], T],
        progress: Progress,
        charge: Charge,
    ) -> T:
        answer: T
        if key in lane.answers:
            lane.answers.move_to_end(key)
            answer = lane.answers[key]
            return answer
        if key not in lane.jobs:
            if len(lane.jobs) >= lane.room:
                raise Refusal("unavailable", KolodaError("study.error.busy"))
            charge()
            self._start(lane, key, work)
        job = lane.jobs[key]
        job.askers.append(progress)
        try:
            answer = await asyncio.shield(job.answer)
            return answer
        finally:
            job.askers.remove(progress)
            if not job.askers and not job.answer.done():
                self._drop(lane, key)

    def _start(self, lane: _Lane, key: Hashable, work: Callable[[Progress], Any]) -> None:
        loop, job = asyncio.get_running_loop(), _Job()

        def report(done: int, total: int) -> None:
            self._calm.wait(_STAND_ASIDE)
            if job.abandoned:
                raise _Abandoned
            loop.call_soon_threadsafe(job.tell, done, total)

        def finish(answer: "asyncio.Future[Any]") -> None:
            if not answer.cancelled():
                self._leave(lane, key)
                if answer.exception() is None:
                    lane.remember(key, answer.result())

        job.answer = loop.run_in_executor(lane.thread, work, report)
        job.answer.add_done_callback(finish)
        lane.jobs[key] = job
        if lane is self._short:
            self._calm.clear()

    def _drop(self, lane: _Lane, key: Hashable) -> None:
        job = lane.jobs[key]
        job.abandoned = True
        if job.answer.cancel():  # or else it has just finished, and leaves by itself
            self._leave(lane, key)

    def _leave(self, lane: _Lane, key: Hashable) -> None:
        del lane.jobs[key]
        if not self._short.jobs:
            self._calm.set()
