"""What OpenSpiel is told that a seat knows."""

from functools import lru_cache
from typing import Any

import numpy as np

from koloda.cards import cards_of
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of
from koloda.engine.notes import Kind
from koloda.engine.state import NOBODY
from koloda.lab.encoding import Encoding, observe


class Observer:
    """With perfect recall its string is all that the seat has seen; its tensor is the same."""

    def __init__(self, encoding: Encoding, perfect_recall: bool, public: bool) -> None:
        self._perfect_recall, self._public = perfect_recall, public
        self.tensor = np.zeros(encoding.size, np.float32)
        self.dict = {name: self.tensor[field] for name, field in encoding.fields.items()}

    def set_from(self, state: Any, player: int) -> None:
        view = self._view(state, player)
        self.tensor[:] = observe(view).observation if view else 0

    def string_from(self, state: Any, player: int) -> str:
        who = "onlooker" if self._public else f"seat {player}"
        if not (view := self._view(state, player)):
            return f"{who}\ndealing"
        if not self._perfect_recall:
            return f"{who}\n{view.draw()}"
        # The hand follows from the rest, but not for the other seats of a resampled state.
        seen = [_line(*note[1:7]) for note in knowledge_of(view).notes() if note.kind < Kind.LACKS]
        return "\n".join([" ".join([f"{who}:", *view.hand]), *seen])

    def _view(self, state: Any, player: int) -> View | None:
        view: View | None = state.koloda and state.koloda.view(None if self._public else player)
        return view


@lru_cache(maxsize=2**14)
def _line(kind: Kind, seat: int, cards: int, size: int, other: int, at: int) -> str:
    """Such as "1 beat 9H", "0 draw ?" or "2 pull ? 1 #3"."""
    words = [] if seat == NOBODY else [str(seat)]
    words += [kind.name.lower(), *(cards_of(cards) or "?" * size)]
    words += [] if other == NOBODY else [str(other)]
    return " ".join(words + [f"#{at + 1}"] * (kind == Kind.PULL))
