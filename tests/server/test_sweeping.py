import asyncio
import gc
from unittest import mock

import pytest

from koloda.server import sweeping


@pytest.mark.parametrize(
    ("millions", "full_after"),
    [
        ([2] * 40, []),
        ([2] + [3] * 40, [31]),
        ([2] + [3] * 20 + [2] + [3] * 20, []),
        ([2, 9, 9], [1]),
    ],
    ids=["steady", "grown", "shrunk again", "grown fourfold"],
)
def test_a_full_collection_waits_for_growth_that_lasts(monkeypatch, millions, full_after):
    collected, usual = [], gc.get_threshold()

    def collect(generation=2):
        collected.append(generation)
        if collected.count(1) == len(millions):
            raise asyncio.CancelledError

    blocks = mock.Mock(getallocatedblocks=lambda: millions[collected.count(1)] * 10**6)
    monkeypatch.setattr(sweeping, "sys", blocks)
    monkeypatch.setattr(sweeping, "_TICK", 1e-6)
    monkeypatch.setattr(sweeping, "process_time", lambda: 0)
    monkeypatch.setattr(sweeping, "_TICKS_A_CHECK", 1)
    monkeypatch.setattr(gc, "collect", collect)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(sweeping.keep_sweeping())
    assert [at for at, generation in enumerate(collected) if generation == 2] == full_after
    assert gc.get_threshold() == usual
