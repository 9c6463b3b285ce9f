"""A game's notes. They are made by playing it again when first asked for, so play stays cheap."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from koloda.cards import mask_of
from koloda.engine.adapter import adapter_of
from koloda.engine.events import Note, read_notes
from koloda.engine.knowledge import Step
from koloda.engine.layout import duplicate
from koloda.engine.memory import Memory, SeenNotes, extended
from koloda.engine.notes import FACE_DOWN, FACE_UP, PRIVATE, Kind
from koloda.engine.origin import Origin
from koloda.engine.state import NOBODY


class EventLog:
    __slots__ = (
        "_notes",
        "_seen",
        "adapter",
        "inherited",
        "length",
        "round_began",
        "state",
        "steps",
        "views",
    )

    def __init__(self, origin: Origin) -> None:
        self.adapter = adapter_of(origin.settings.rules)
        self.state, _ = origin.start()
        self.inherited = origin.past.moves if origin.past else 0
        self._notes = self._opening(origin)
        self.length = len(self._notes)  # any later notes are another copy's
        self.steps = 0
        self.round_began = 0  # steps made before the round now being played
        self.views: dict[int, Any] = {}  # of the present position, by seat
        self._seen: dict[int, SeenNotes] = {}

    def _opening(self, origin: Origin) -> list[Note]:
        state, position = self.state, origin.position
        if origin.past:
            hands = [] if self.adapter.piles else state.hands[: state.players]
            return list(origin.past.notes) + [
                Note(self.inherited, Kind.HOLDS, seat, hand, hand.bit_count(), seen=PRIVATE)
                for seat, hand in enumerate(hands)
            ]
        notes = []
        if position:
            for card in position.table:
                seen = FACE_UP if state.table >> card.code & 1 else FACE_DOWN
                notes.append(Note(0, Kind.PLACED, NOBODY, 1 << card.code, 1, seen=seen))
            if gone := position.discard:
                notes.append(Note(0, Kind.GONE, NOBODY, mask_of(gone), len(gone)))
        return notes + read_notes(state, 0)

    def notes(self, since: int) -> list[Note]:
        """Those of move number `since` and later ones."""
        return self._notes[bisect_left(self._notes, (since,), hi=self.length) : self.length]

    def catch_up(self, steps: Sequence[Step]) -> None:
        state, new = duplicate(self.state), []  # copies share the state until they go on
        for seat, action, _ in steps[self.steps :]:
            rounds = state.rounds
            self.adapter.step(state, seat, action)
            self.steps += 1
            new += read_notes(state, self.inherited + self.steps)
            if state.rounds != rounds:
                self.round_began = self.steps
        self.state, self.views, self._notes = state, {}, extended(self._notes, self.length, new)
        self.length += len(new)

    def skip_to(self, state: Any, steps: int) -> None:
        """Go on from the state after so many steps, with no notes of them."""
        self.state, self.steps, self.round_began = duplicate(state), steps, steps

    def seen_by(self, seat: int) -> SeenNotes:
        if seat not in self._seen:
            blank = Memory(self.state.players, self.state.in_play, self.adapter.piles)
            self._seen[seat] = SeenNotes(blank)
        seen = self._seen[seat]
        seen.add([note.seen_from(seat) for note in self._notes[seen.length : self.length]])
        return seen

    def copy(self) -> "EventLog":
        twin = object.__new__(EventLog)
        twin.adapter, twin.inherited, twin.state = self.adapter, self.inherited, self.state
        twin._notes, twin.length = self._notes, self.length
        twin.steps, twin.round_began, twin.views = self.steps, self.round_began, self.views.copy()
        twin._seen = {seat: seen.copy() for seat, seen in self._seen.items()}
        return twin
