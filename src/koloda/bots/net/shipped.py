"""The nets that come with Koloda."""

from functools import cache
from pathlib import Path
from typing import Any

from koloda.bots.net.network import Net
from koloda.engine.backend import PRECOMPILED
from koloda.engine.layout import large_blank

if not PRECOMPILED:
    from koloda.bots.net.weights import NETS, read_net

FROZEN = Path(__file__).parents[1] / "frozen"  # in a browser: each net's record, byte for byte


@cache
def shipped_net(name: str) -> Net:
    if not PRECOMPILED:
        return read_net(NETS / f"{name}.npz")
    net: Any = large_blank(Net)
    memoryview(net).cast("B")[:] = (FROZEN / name).read_bytes()
    return net  # type: ignore[no-any-return]
