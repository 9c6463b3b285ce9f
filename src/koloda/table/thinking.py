"""Where tables take their own steps: off the event loop, and searching bots in a line apart."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

from koloda.bots import searches
from koloda.table.autoplay import Step
from koloda.table.draft import Draft

_THREADS = min(4, max(1, (os.cpu_count() or 1) - 1))  # a core is left for the event loop


class Thinkers:
    def __init__(self) -> None:
        self.waiting = 0  # steps of searching bots, in line or being taken
        self.hurried = 0
        self._threads = ThreadPoolExecutor(_THREADS, "bot")

    async def take(self, step: Step, draft: Draft) -> None:
        deal = draft.deal
        if not (deal.dealt and any(h.level and searches(deal.game, h.level) for h in deal.hands)):
            await asyncio.to_thread(step.take, draft)
            return
        self.waiting += 1
        try:
            await asyncio.get_running_loop().run_in_executor(self._threads, step.take, draft)
        finally:
            self.waiting -= 1


THINKERS = Thinkers()  # the cores are the whole process's
