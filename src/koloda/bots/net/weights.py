"""The nets' weights, from their files to the form that plays fastest."""

from pathlib import Path
from typing import Any

import numpy as np

from koloda.bots.net.features import MOST_FACTS
from koloda.bots.net.network import AnyNet, FrozenNet
from koloda.engine.layout import large_blank

NETS = Path(__file__).parents[1] / "nets"
LAYERS = ("first", "second", "third")


def layers_of(net: AnyNet) -> dict[str, Any]:
    """As NumPy arrays over the net's own memory."""
    return {name: np.ctypeslib.as_array(getattr(net, name)) for name in LAYERS}


def frozen(first: Any, second: Any, third: Any) -> FrozenNet:
    """Each wide unit is scaled up as far as no set of facts can overflow it."""
    first, second = first.astype(float), second.astype(float)
    largest_sums = np.sort(abs(first), axis=0)[-MOST_FACTS:].sum(axis=0)
    scales = (np.iinfo(np.int16).max - MOST_FACTS) // np.maximum(1, largest_sums)
    second[:-1] /= scales[:, None]
    net = large_blank(FrozenNet)
    for layer, weights in zip(
        layers_of(net).values(), (np.rint(first * scales), second, third), strict=True
    ):
        layer[...] = weights
    return net


def read_net(name: str) -> FrozenNet:
    with np.load(NETS / f"{name}.npz", allow_pickle=False) as saved:
        return frozen(*(saved[layer] for layer in LAYERS))
