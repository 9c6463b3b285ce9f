"""The records that searches work in, and the nets' weights."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from koloda.bots.endgame import Solver
from koloda.bots.features import MOST_FACTS
from koloda.bots.mind import Mind, notice
from koloda.bots.net import AnyNet, FrozenNet, Thought
from koloda.bots.world import Pause
from koloda.engine.compiler import compile_kernel
from koloda.engine.layout import blank, large_blank, structure
from koloda.engine.rules import Rules
from koloda.engine.state import NOBODY
from koloda.engine.view import View

NETS = Path(__file__).parent / "nets"
LAYERS = ("first", "second", "third")


def kernel_for(function: Any, rules: Rules, *arguments: object) -> Callable[..., int]:
    """`function`, compiled for arguments like these."""
    return _compiled(function, rules.name, *map(type, arguments))


@cache
def _compiled(function: Any, game: str, *kinds: type) -> Callable[..., int]:
    return compile_kernel(function, game, *kinds, nogil=True)


def blank_world(rules: Rules) -> Any:
    world = blank(rules._adapter.kernel.State, Pause, *[Mind] * rules.has_fool)
    world.interjector = NOBODY
    return world


def world_of(state: Any, view: View) -> Any:
    """A world with the cards of `state`, whose mind has been through what `view` saw."""
    world = blank_world(view.rules)
    size = ctypes.sizeof(structure(view._adapter.kernel.State))
    ctypes.memmove(ctypes.byref(world), ctypes.byref(state), size)
    world.interjector = NOBODY
    if view.rules.has_fool:
        for note in view._notes():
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
