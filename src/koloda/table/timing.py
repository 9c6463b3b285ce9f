"""When a table next does something by itself."""

from math import inf
from time import monotonic
from typing import Any

from koloda.table import pace
from koloda.table.autoplay import Step
from koloda.table.journal import position_of
from koloda.table.state import State

SECOND_IN_LINE = 2.0  # seconds that the leading process has to take a step before another does


class Timing:
    def __init__(self) -> None:
        self.step: Step | None = None
        self.host_gone = False
        self._position: object = None
        self._since = monotonic()  # when the table reached that position
        self._host_due = inf

    def note(self, state: State, present: frozenset[str], ready: bool) -> None:
        now = monotonic()
        if state.host in present or not present:
            self._host_due, self.host_gone = inf, False
        elif self._host_due == inf and not self.host_gone:
            self._host_due = now + pace.HOST_AWAY
        if self._host_due <= now:
            self._host_due, self.host_gone = inf, True
        position = (position_of(state), ready, bool(present))
        if position != self._position:
            self._position, self._since = position, now

    def restart(self, ago: float = 0.0) -> None:
        self._since = monotonic() - ago

    def forgive(self) -> None:
        """Nobody loses on time because the store was away."""
        if self.step and self.step.clocked is not None:
            self.restart()

    def step_in(self, leading: bool) -> float:
        """Seconds until the step is due."""
        if self.step is None:
            return inf
        return self._since + self.step.delay + (0 if leading else SECOND_IN_LINE) - monotonic()

    def host_in(self) -> float:
        """Seconds until the host may be replaced."""
        return self._host_due - monotonic()

    def clock(self) -> dict[str, Any] | None:
        if self.step is None or self.step.clocked is None:
            return None
        left = round(max(0.0, self.step_in(leading=True)), 1)
        return {"seat": self.step.clocked, "seconds": self.step.delay, "left": left}
