"""Keep count of what each client and each address has used, in bounded memory."""

import math
from collections import OrderedDict
from collections.abc import Callable
from time import monotonic
from typing import Literal

from koloda.server.limits import Limits
from koloda.table.refusals import Refusal

Work = Literal["table", "upload", "hint", "review"]

_COSTS: dict[Work, tuple[str, int]] = {
    "table": ("tables", 1),
    "upload": ("uploads", 1),
    "hint": ("analysis", 1),
    "review": ("analysis", 20),
}
_PERIODS = {"tables": 3600, "uploads": 60, "analysis": 60}
_REMEMBERED = 20_000


class TooFast(Refusal):
    def __init__(self, limit: str, wait: float) -> None:
        self.limit, self.seconds = limit, math.ceil(wait)
        super().__init__("too_fast", f"limit.{limit}", count=self.seconds)


class Allowance:
    """Each key may use `most` at once, and earns that back over `period` seconds."""

    def __init__(self, most: float, period: float) -> None:
        self._most, self._period, self._each = most, period, period / most
        self._whole_at: OrderedDict[str, float] = OrderedDict()

    def wait(self, key: str, cost: int, now: float) -> float:
        """Seconds until the key can afford this; 0 or less if it can now."""
        owed = max(self._whole_at.get(key, now) - now, 0.0)
        return owed + min(cost, self._most) * self._each - self._period - 1e-6

    def spend(self, key: str, cost: int, now: float) -> None:
        self._whole_at[key] = max(self._whole_at.pop(key, now), now) + cost * self._each
        if len(self._whole_at) > _REMEMBERED:
            self._whole_at.popitem(last=False)


class Limiter:
    def __init__(self, limits: Limits, clock: Callable[[], float] = monotonic) -> None:
        self.limits, self._clock = limits, clock
        self._allowances = {
            name: (
                Allowance(getattr(limits, name) * limits.crowd, period),
                Allowance(getattr(limits, name), period),
            )
            for name, period in _PERIODS.items()
        }

    def charge(self, work: Work, address: str, who: str | None) -> None:
        """What is refused costs nothing, so one greedy client cannot use up its address."""
        (limit, cost), now = _COSTS[work], self._clock()
        payers = [
            (allowance, key)
            for allowance, key in zip(self._allowances[limit], (address, who), strict=True)
            if key is not None
        ]
        wait = max(allowance.wait(key, cost, now) for allowance, key in payers)
        if wait > 0:
            raise TooFast(limit, wait)
        for allowance, key in payers:
            allowance.spend(key, cost, now)
