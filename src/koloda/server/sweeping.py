"""Collect garbage in small steps.

Every move replaces a hundred objects, which Python's own schedule takes for growth. It answers with
full collections, and with a thousand tables each of those stops play for a third of a second.
"""

import asyncio
import gc
import sys
from itertools import count
from time import process_time

_TICK = 0.1  # seconds between looks at the young objects
_BUSY = 0.3  # of a core
_TICKS_A_CHECK = 100
_PUT_OFF = 30  # checks, so five minutes, from some growth to the full collection
_SOME_GROWTH, _MUCH_GROWTH = 1.25, 4
_NEVER = 2**30


async def keep_sweeping() -> None:
    usual = gc.get_threshold()
    gc.set_threshold(10_000, 1, _NEVER)
    try:
        kept, overdue, cpu = sys.getallocatedblocks(), 0, process_time()
        for tick in count(1):
            await asyncio.sleep(_TICK)
            spent, cpu = process_time() - cpu, process_time()
            if spent < _BUSY * _TICK:
                gc.collect(1)
            else:  # a move leaves no cycles, so set them aside unread until a full collection
                gc.freeze()
            if tick % _TICKS_A_CHECK:
                continue
            blocks = sys.getallocatedblocks()
            kept = min(kept, blocks)
            overdue = overdue + 1 if blocks > _SOME_GROWTH * kept else 0
            if overdue > _PUT_OFF or blocks > _MUCH_GROWTH * max(kept, 10**6):
                gc.unfreeze()
                gc.collect()
                kept, overdue = sys.getallocatedblocks(), 0
    finally:
        gc.set_threshold(*usual)
