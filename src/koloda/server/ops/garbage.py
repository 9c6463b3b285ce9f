"""Collect garbage without stopping play.

A full collection looks through every table, which takes a second on a full server. So young
objects are collected often, and those that survive are frozen: no collection sees them, and they
are still freed when nothing refers to them. Only a cycle among them would stay, and tables and
connections leave none. In case something does, all are collected when nobody is there to notice,
or when there are far more than the connections account for.
"""

import asyncio
import gc
import sys
from collections.abc import Callable
from itertools import count

_TICK = 0.2  # seconds
_TICKS_A_CHECK = 50
_SOME_GROWTH, _MUCH_GROWTH = 200_000, 4_000_000  # blocks of memory, of some 100 bytes each
_A_CONNECTION = 2000  # blocks, which is twice what one takes with its share of a table


async def keep_collecting(connections: Callable[[], int]) -> None:
    kept = sys.getallocatedblocks()
    try:
        for tick in count(1):
            await asyncio.sleep(_TICK)
            gc.collect()
            gc.freeze()
            if tick % _TICKS_A_CHECK:
                continue
            here = connections()
            growth = sys.getallocatedblocks() - here * _A_CONNECTION - kept
            if growth > (_MUCH_GROWTH if here else _SOME_GROWTH):
                gc.unfreeze()
                gc.collect()
                gc.freeze()
                kept = sys.getallocatedblocks() - here * _A_CONNECTION
    finally:
        gc.unfreeze()
