"""Hints, solutions and reviews: worked out off the event loop, a bounded amount at a time.

There are two queues, each with one thread. A short question never waits behind a review, and a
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
from koloda.table.errors import Refusal

T = TypeVar("T")
Progress = Callable[[int, int], None]  # done, of a total
Charge = Callable[[], None]  # called only if there is new work to do, which it may refuse

_STAND_ASIDE = 0.25  # seconds a step at most, so that a stream of hints cannot starve a review


def _nothing(*_: object) -> None:
    pass


class _Abandoned(Exception):
    """Nobody waits for the answer any more."""


@dataclass
class _Queue:
    capacity: int  # for questions, with the one being answered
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
    waiters: list[Progress] = field(default_factory=list)
    abandoned: bool = False

    def tell(self, done: int, total: int) -> None:
        for waiter in self.waiters:
            waiter(done, total)


class Analysis:
    """`key` names a question: equal keys get one answer, which all share and none may change.

    Work is dropped when every task that awaits it has been cancelled. What it raises is raised
    to those tasks, and is not remembered. A full queue refuses with `unavailable`.
    """

    def __init__(self, questions: int = 16, reviews: int = 6) -> None:
        self._short, self._long = _Queue(questions, memory=256), _Queue(reviews, memory=32)
        self._no_short_work = threading.Event()  # no short question is open
        self._no_short_work.set()

    @property
    def waiting(self) -> tuple[int, int]:
        """How many short questions and reviews are queued or under way."""
        return len(self._short.jobs), len(self._long.jobs)

    async def answer(self, key: Hashable, work: Callable[[], T], charge: Charge = _nothing) -> T:
        """For work of a fraction of a second."""
        return await self._ask(self._short, key, lambda _: work(), _nothing, charge)

    async def answer_slowly(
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
        for queue in (self._short, self._long):
            for key in list(queue.jobs):
                self._drop(queue, key)
            queue.thread.shutdown(wait=False)

    async def _ask(
        self,
        queue: _Queue,
        key: Hashable,
        work: Callable[[Progress], T],
        progress: Progress,
        charge: Charge,
    ) -> T:
        answer: T
        if key in queue.answers:
            queue.answers.move_to_end(key)
            answer = queue.answers[key]
            return answer
        if key not in queue.jobs:
            if len(queue.jobs) >= queue.capacity:
                raise Refusal("unavailable", KolodaError("study.error.busy"))
            charge()
            self._start(queue, key, work)
        job = queue.jobs[key]
        job.waiters.append(progress)
        try:
            answer = await asyncio.shield(job.answer)
            return answer
        finally:
            job.waiters.remove(progress)
            if not job.waiters and not job.answer.done():
                self._drop(queue, key)

    def _start(self, queue: _Queue, key: Hashable, work: Callable[[Progress], Any]) -> None:
        loop, job = asyncio.get_running_loop(), _Job()

        def report(done: int, total: int) -> None:
            self._no_short_work.wait(_STAND_ASIDE)
            if job.abandoned:
                raise _Abandoned
            loop.call_soon_threadsafe(job.tell, done, total)

        def finish(answer: "asyncio.Future[Any]") -> None:
            if not answer.cancelled():
                self._leave(queue, key)
                if answer.exception() is None:
                    queue.remember(key, answer.result())

        job.answer = loop.run_in_executor(queue.thread, work, report)
        job.answer.add_done_callback(finish)
        queue.jobs[key] = job
        if queue is self._short:
            self._no_short_work.clear()

    def _drop(self, queue: _Queue, key: Hashable) -> None:
        job = queue.jobs[key]
        job.abandoned = True
        if job.answer.cancel():  # or else it has just finished, and leaves by itself
            self._leave(queue, key)

    def _leave(self, queue: _Queue, key: Hashable) -> None:
        del queue.jobs[key]
        if not self._short.jobs:
            self._no_short_work.set()
