"""The large records that searches work in."""

import threading

from koloda.bots.net.network import Activations
from koloda.bots.solver.kernel import Solver
from koloda.engine.layout import large_blank


class Scratch(threading.local):
    """One set for each thread, since searches run without the GIL."""

    def __init__(self) -> None:
        self.units = large_blank(Activations)
        self.units.ones[:] = [1.0] * len(self.units.ones)
        self._solver = large_blank(Solver)

    def solver(self, table_bits: int) -> Solver:
        """One that has forgotten everything, so that no answer depends on an earlier question."""
        self._solver.table_bits = table_bits
        self._solver.salt += 1
        self._solver.nodes = 0
        return self._solver


scratch = Scratch()
