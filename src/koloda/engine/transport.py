"""A view as JSON and back, so that a bot on another machine gets the same `View` as one here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from koloda.cards import CARDS, SUITED, cards_of
from koloda.engine.adapter import adapter_of
from koloda.engine.events import Note
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.memory import Memory, SeenNotes
from koloda.engine.notes import Kind
from koloda.engine.rules import Rules, Settings, read_settings
from koloda.engine.state import NOBODY
from koloda.errors import KolodaError, whole_number
from koloda.moves import read_move

VERSION = 1
_MOST_MOVES = 10**9
_SHOWN = ("hand", "counts", "table")  # the notes and the sight must agree on these
# A program of the release before jokers reads rows of just these lengths, and knows no new option.
_ROW_WITHOUT_JOKERS = {len(CARDS): len(SUITED), len(CARDS) // 2: len(SUITED) // 2}
_SENT_ONLY_IF_CHANGED = {"show_trump", "draws", "redeal", "spades_only", "jokers"}
_ACTIONS = ("legal", "early")


def _words_moved(actions: int, start: int, to: int) -> int:
    """Without jokers, the moves that name no card are sent right after the aces."""
    return actions & (1 << len(SUITED)) - 1 | actions >> start << to


def pack_view(view: View) -> dict[str, Any]:
    """All that the view holds, which is only what its seat may know."""
    knowledge = knowledge_of(view)
    sight = knowledge.sight
    values = {name: getattr(sight, name) for name, _ in sight._fields_}
    if not view.options.get("jokers"):
        values |= {name: _words_moved(values[name], len(CARDS), len(SUITED)) for name in _ACTIONS}
    lengths = {} if view.options.get("jokers") else _ROW_WITHOUT_JOKERS
    unsent = _SENT_ONLY_IF_CHANGED - knowledge.settings.house_rules().keys()
    return {
        "version": VERSION,
        "options": {name: value for name, value in view.options.items() if name not in unsent},
        "sight": {
            name: v if isinstance(v, int) else v[: lengths.get(len(v))]
            for name, v in values.items()
        },
        "notes": [[note.move, note.kind.name, *note[2:]] for note in knowledge.notes()],
        "move": view.move,
        "this_round": [[seat, str(move)] for seat, _, move in knowledge.this_round],
    }


def unpack_view(rules: Rules, packed: Mapping[str, Any]) -> View:
    try:
        if packed["version"] != VERSION:
            raise KolodaError("error.view.version")
        sight = _read_sight(rules, packed["sight"])
        settings = _read_settings(rules, sight, packed["options"])
        for name in () if settings.options.get("jokers") else _ACTIONS:
            setattr(sight, name, _words_moved(getattr(sight, name), len(SUITED), len(CARDS)))
        this_round = [(seat, 0, str(read_move(move))) for seat, move in packed["this_round"]]
        moves = whole_number("move", packed["move"], len(this_round), _MOST_MOVES)
        seen_notes = SeenNotes(Memory(settings.players, sight.in_play, adapter_of(rules).piles))
        seen_notes.add(_read_notes(packed["notes"], sight, moves))
        unchecked = View(SeatKnowledge(settings, sight, seen_notes, moves, this_round))
        # A sample checks its position, so no stray value meets a kernel.
        view = unchecked.sample(seed=0).view(unchecked.seat)
        began = moves - len(this_round)
        _insist(knowledge_of(view).notes(began + 1) == knowledge_of(unchecked).notes(began + 1))
        _insist(all(getattr(view, part) == getattr(unchecked, part) for part in _SHOWN))
        return view
    except KolodaError:
        raise
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        raise KolodaError("error.view.damaged") from error


def _insist(holds: object) -> None:
    if not holds:
        raise KolodaError("error.view.damaged")


def _read_sight(rules: Rules, values: Mapping[str, Any]) -> Any:
    _insist(isinstance(values, Mapping))
    sight = adapter_of(rules).sight_type()
    for name, _ in sight._fields_:  # type: ignore[misc]
        if isinstance(value := values.get(name, 0), int):  # an earlier release has fewer
            setattr(sight, name, value)
        else:
            getattr(sight, name)[: len(value)] = value
    _insist(0 < sight.in_play < 1 << len(CARDS) and 0 <= sight.rounds < _MOST_MOVES)
    _insist(not (sight.hand | sight.table | sight.discard) & ~sight.in_play)
    return sight


def _read_settings(rules: Rules, sight: Any, options: Mapping[str, Any]) -> Settings:
    """A game from a position may have any cards, and any number of them."""
    size = whole_number("cards", options["cards"], 0, len(SUITED))
    others, cards = {**options, "cards": None}, cards_of(sight.in_play)
    settings = read_settings(rules, sight.players, sight.dealer, others, cards, dealt=False)
    return replace(settings, options={**settings.options, "cards": size})


def _read_notes(rows: Iterable[Any], sight: Any, moves: int) -> list[Note]:
    notes = [Note(move, Kind[kind], *rest) for move, kind, *rest in rows]
    seats, strange, latest = range(NOBODY, sight.players), ~sight.in_play, 0
    for move, kind, seat, cards, size, other, at, seen in notes:
        _insist(type(move | seat | cards | size | other | at | seen) is int)
        _insist(latest <= move <= moves and seat in seats and other in seats)
        _insist(-1 <= at <= len(CARDS))
        if kind not in (Kind.LACKS, Kind.ONE_OF):  # which only narrow what a card may be
            _insist(not cards & strange and 0 <= size <= len(CARDS))
        latest = move
    _insist(all(note.seen_from(sight.seat) == note for note in notes))
    return notes
