"""Make the worlds that a search plays in."""

import ctypes
from typing import Any

from koloda.bots.search.public_knowledge import PublicKnowledge, notice
from koloda.bots.search.world import OutOfTurn
from koloda.engine.adapter import adapter_of
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of
from koloda.engine.layout import blank, structure
from koloda.engine.rules import Rules
from koloda.engine.state import NOBODY
from koloda.games.bots import bot_settings


def blank_world(rules: Rules) -> Any:
    tracked = [PublicKnowledge] * bot_settings(rules).tracks_public_knowledge
    world = blank(adapter_of(rules).kernel.State, OutOfTurn, *tracked)
    world.interjector = NOBODY
    return world


def world_of(state: Any, view: View) -> Any:
    """A world with the cards of `state`, and the public knowledge that `view` has."""
    world = blank_world(view.rules)
    size = ctypes.sizeof(structure(adapter_of(view.rules).kernel.State))
    ctypes.memmove(ctypes.byref(world), ctypes.byref(state), size)
    world.interjector = NOBODY
    if bot_settings(view.rules).tracks_public_knowledge:
        for note in knowledge_of(view).notes():
            notice(world, note.kind, note.seat, note.cards, note.other, note.at)
    return world
