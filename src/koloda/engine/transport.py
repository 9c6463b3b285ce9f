"""A view as JSON and back, so that a bot on another machine gets the same `View` as one here."""

from collections.abc import Mapping
from typing import Any

from koloda.engine.events import Note
from koloda.engine.memory import Memory, Witness
from koloda.engine.notes import Kind
from koloda.engine.rules import Rules
from koloda.engine.view import View
from koloda.errors import KolodaError
from koloda.moves import read_move

VERSION = 1


def pack_view(view: View) -> dict[str, Any]:
    """All that the view holds, which is only what its seat may know."""
    sight = view._sight
    values = {name: getattr(sight, name) for name, _ in sight._fields_}
    return {
        "version": VERSION,
        "options": view.options,
        "sight": {name: v if isinstance(v, int) else list(v) for name, v in values.items()},
        "notes": [[note.move, note.kind.name, *note[2:]] for note in view._notes()],
        "move": view.move,
        "this_round": [[seat, str(move)] for seat, _, move in view._this_round],
    }


def unpack_view(rules: Rules, packed: Mapping[str, Any]) -> View:
    try:
        if packed["version"] != VERSION:
            raise KolodaError("error.view.version")
        sight = rules._adapter._sight()
        for name, _ in sight._fields_:  # type: ignore[misc]
            value = packed["sight"][name]
            if isinstance(value, int):
                setattr(sight, name, value)
            else:
                getattr(sight, name)[:] = value
        settings = rules._settings(sight.players, sight.dealer, packed["options"])
        witness = Witness(Memory(settings.players, sight.in_play, rules._adapter.piles))
        witness.notes = [Note(move, Kind[kind], *rest) for move, kind, *rest in packed["notes"]]
        this_round = [(seat, 0, str(read_move(move))) for seat, move in packed["this_round"]]
        unchecked = View(settings, sight, witness, int(packed["move"]), this_round)
        # A sample is built through every check of a position, so no stray value meets a kernel.
        return unchecked.sample(seed=0).view(unchecked.seat)
    except KolodaError:
        raise
    except (LookupError, TypeError, ValueError, AssertionError) as error:
        raise KolodaError("error.view.damaged") from error
