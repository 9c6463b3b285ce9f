"""What one seat knows, in the form that games, bots and the lab compute with."""

from bisect import bisect_left
from operator import itemgetter
from typing import Any

from koloda.engine.events import Note
from koloda.engine.memory import Memory, SeenNotes
from koloda.engine.rules import Settings

_MOVE = itemgetter(0)
Step = tuple[int, int, str]  # seat, action, move


class SeatKnowledge:
    """The contents of a `View`. It holds no hidden card, and never changes."""

    __slots__ = ("_memory", "length", "move", "seen", "settings", "sight", "this_round")

    def __init__(
        self, settings: Settings, sight: Any, seen: SeenNotes, move: int, this_round: list[Step]
    ) -> None:
        self.settings = settings
        self.sight = sight
        self.seen = seen  # shared with the seat's later views, so it goes on growing
        self.length = seen.length  # how many of those notes belong to this moment
        self.move = move  # how many have been made
        self.this_round = this_round
        self._memory: Memory | None = None

    def notes(self, since: int = 0) -> list[Note]:
        """Those of move number `since` and later ones. The deal is 0."""
        notes = self.seen.notes
        return notes[bisect_left(notes, since, 0, self.length, key=_MOVE) : self.length]

    def opening_notes(self) -> list[Note]:
        return self.seen.opening

    def memory(self) -> Memory:
        if self._memory is None:
            self._memory = self.seen.memory(self.length)
        return self._memory
