"""The records that searches work in, and the nets' weights."""

import ctypes
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from koloda.bots.endgame import Solver
from koloda.bots.features import MOST_FACTS
from koloda.bots.mind import Mind, notice
from koloda.bots.net import AnyNet, FrozenNet, Thought
from koloda.bots.world import Pause
from koloda.engine.adapter import adapter_of
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of
from koloda.engine.layout import blank, large_blank, structure
from koloda.engine.rules import Rules
from koloda.engine.state import NOBODY

NETS = Path(__file__).parent / "nets"
LAYERS = ("first", "second", "third")


def blank_world(rules: Rules) -> Any:
    world = blank(adapter_of(rules).kernel.State, Pause, *[Mind] * rules.has_fool)
    world.interjector = NOBODY
    return world


def world_of(state: Any, view: View) -> Any:
    """A world with the cards of `state`, whose mind has been through what `view` saw."""
    world = blank_world(view.rules)
    size = ctypes.sizeof(structure(adapter_of(view.rules).kernel.State))
    ctypes.memmove(ctypes.byref(world), ctypes.byref(state), size)
    world.interjector = NOBODY
    if view.rules.has_fool:
        for note in knowledge_of(view).notes():
            notice(world, note.kind, note.seat, note.cards, note.other, note.at)
    return world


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


@cache
def shipped_net(name: str) -> FrozenNet:
    with np.load(NETS / f"{name}.npz", allow_pickle=False) as saved:
        return frozen(*(saved[layer] for layer in LAYERS))


class Scratch(threading.local):
    """One set for each thread, since searches run without the GIL."""

    def __init__(self) -> None:
        self.thought = large_blank(Thought)
        self.thought.ones[:] = [1.0] * len(self.thought.ones)
        self._solver = large_blank(Solver)

    def solver(self, table_bits: int) -> Solver:
        """One that has forgotten everything, so that no answer depends on an earlier question."""
        self._solver.table_bits = table_bits
        self._solver.salt += 1
        self._solver.nodes = 0
        return self._solver


scratch = Scratch()
