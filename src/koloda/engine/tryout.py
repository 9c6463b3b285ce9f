"""Try a seat's own cards in a Fool game, to see what it could add to them.

It is made from a sight alone, far more cheaply than a sample. The other hands have the right sizes
and arbitrary cards, so it says nothing true once another seat moves or the round ends.
"""

from functools import cache
from typing import Any

from koloda.engine.adapter import adapter_of
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of, sight_of
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.layout import duplicate
from koloda.moves import Move


class Tryout:
    def __init__(self, view: View, state: Any = None) -> None:
        self.view = view  # after a move, good for its moves and phase, and not for its memory
        self._state = state

    def after(self, move: Move) -> "Tryout":
        """`move` is one of its view's legal moves."""
        if self._state is None:
            self._state = _stand_in(self.view)
        before, state = self.view, duplicate(self._state)
        adapter, known = adapter_of(before.rules), knowledge_of(before)
        sight = known.sight
        adapter.step(state, sight.seat, adapter.action_of(move, sight.legal, sight))
        later = adapter.sight(state, sight.seat)
        view = View(SeatKnowledge(known.settings, later, known.seen, known.move + 1, []))
        return Tryout(view, state)


@cache
def _public_spans(adapter: Any) -> list[list[int]]:
    """The bytes that a sight shares with a state, and how much later they lie in that."""
    spans: list[list[int]] = []
    for name, _ in adapter.sight_type._fields_:
        if theirs := getattr(adapter.state_type, name, None):
            own = getattr(adapter.sight_type, name)
            shift = theirs.offset - own.offset
            if not (spans and spans[-1][1:] == [own.offset, shift]):
                spans.append([own.offset, own.offset, shift])
            spans[-1][1] += own.size
    return spans


def _stand_in(view: View) -> Any:
    adapter = adapter_of(view.rules)
    sight, state = sight_of(view), adapter.state_type()
    source, target = bytes(sight), memoryview(state).cast("B")
    for start, end, shift in _public_spans(adapter):
        target[start + shift : end + shift] = source[start:end]
    for seat, count in enumerate(view.counts):
        state.hands[seat] = sight.hand if seat == view.seat else (1 << count) - 1
    state.deck[:] = range(len(state.deck))
    return state
