"""The large records that searches work in."""

import ctypes
import threading
from typing import cast

from koloda.bots.solver.kernel import Solver
from koloda.engine.backend import PRECOMPILED
from koloda.engine.layout import large_blank, structure

_ALIGNMENT = 64


def _blank_solver() -> Solver:
    """It is 38 MB, of which a move touches little. Pyodide's `mmap` would write to all of it."""
    if not PRECOMPILED:
        return large_blank(Solver)
    layout, grow_heap = structure(Solver), ctypes.CDLL(None).sbrk
    grow_heap.restype = ctypes.c_void_p
    start = grow_heap(ctypes.sizeof(layout) + _ALIGNMENT)  # new pages hold zeros
    if start == ctypes.c_void_p(-1).value:
        raise MemoryError
    return cast(Solver, layout.from_address(start + -start % _ALIGNMENT))


class Scratch(threading.local):
    """One set for each thread, since searches run without the GIL."""

    def __init__(self) -> None:
        self._solver = _blank_solver()

    def solver(self, table_bits: int) -> Solver:
        """One that has forgotten everything, so that no answer depends on an earlier question."""
        self._solver.table_bits = table_bits
        self._solver.salt += 1
        self._solver.nodes = 0
        return self._solver


scratch = Scratch()
