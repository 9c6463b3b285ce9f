"""Make the worlds that a search plays in."""

import ctypes
from collections.abc import Iterable
from typing import Any

from koloda.bots.search.world import OutOfTurn
from koloda.engine.adapter import adapter_of
from koloda.engine.events import Note
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of
from koloda.engine.layout import blank
from koloda.engine.rules import Rules
from koloda.engine.state import NOBODY
from koloda.games.bots import bot_settings
from koloda.games.fool.public_knowledge import PublicKnowledge, notice


def blank_world(rules: Rules) -> Any:
    tracked = [PublicKnowledge] * bot_settings(rules).solver
    world = blank(adapter_of(rules).kernel.State, OutOfTurn, *tracked)
    world.interjector = NOBODY
    return world


def world_of(state: Any, view: View) -> Any:
    """A world with the cards of `state`, and the public knowledge that `view` has."""
    world = blank_world(view.rules)
    catch_up(world, state, knowledge_of(view).notes() if bot_settings(view.rules).solver else ())
    return world


def catch_up(world: Any, state: Any, notes: Iterable[Note]) -> None:
    """Give a world the cards of `state`, and let it notice what has happened since it last did."""
    ctypes.memmove(ctypes.byref(world), ctypes.byref(state), type(world).interjector.offset)
    for note in notes:
        notice(world, note.kind, note.seat, note.cards, note.other, note.at)
