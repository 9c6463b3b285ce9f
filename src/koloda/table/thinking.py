"""Where a table takes its own steps. Bots that search wait in a short line, off the event loop."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

from koloda.bots import LEVELS, searches
from koloda.table.autoplay import Step
from koloda.table.draft import Draft, Haste
from koloda.table.journal import Kernels
from koloda.table.state import Deal

THREADS = min(4, max(1, (os.cpu_count() or 1) - 1))  # a core is left for the event loop
LONGEST_LINE = 16 * THREADS  # past it, a bot plays at once by its rules of thumb
_SHARED = 0.1  # seconds of search that those in line share, for each thread


class Thinkers:
    def __init__(self) -> None:
        self.waiting = 0  # in line, or thinking
        self.hurried = 0
        self._threads = ThreadPoolExecutor(THREADS, "bot")

    async def take(self, step: Step, draft: Draft, kernels: Kernels) -> None:
        if step.by_bots and (level := _searcher(draft.deal)):
            await kernels.prepare(draft.deal.game, level)
            if self.waiting < LONGEST_LINE:
                await self._think(step, draft)
                return
            draft.haste = Haste(no_search=True)
            self.hurried += 1
        if step.long:
            await asyncio.to_thread(step.take, draft)
        else:  # it costs less than a thread would
            step.take(draft)

    async def _think(self, step: Step, draft: Draft) -> None:
        def think() -> None:
            if self.waiting > 2 * THREADS:  # so one or two may meet by chance, at no loss
                draft.haste = Haste(seconds=_SHARED * THREADS / self.waiting)
            step.take(draft)

        self.waiting += 1
        try:
            await asyncio.get_running_loop().run_in_executor(self._threads, think)
        finally:
            self.waiting -= 1
        self.hurried += draft.haste.seconds is not None


def _searcher(deal: Deal) -> str | None:
    """The strongest level in a deal, if it searches."""
    levels = [hand.level for hand in deal.hands if hand.level and not deal.gentle]
    strongest = max(levels, key=LEVELS.index, default=None)
    return strongest if strongest and searches(deal.game, strongest) else None


THINKERS = Thinkers()  # the cores are the whole process's
