"""The short form of benchmarks/faults.py: each kind of fault once."""

import asyncio

from faults.mischief import ANYWHERE, ON_POSTGRES
from faults.run import run


def test_no_fault_loses_or_doubles_a_move_or_hangs_a_table(tmp_path, postgres):
    kinds = dict.fromkeys(ANYWHERE | ON_POSTGRES, 1)
    short = {"processes": 2, "tables": 2, "longest": 1.5}
    report = asyncio.run(run(tmp_path, postgres, len(kinds), seed=1, **short))
    assert (report["complaints"], report["kinds"]) == ([], kinds)
    assert report["acknowledged"] > 20
