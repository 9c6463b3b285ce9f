"""Try a seat's own cards in a Fool game, to see what it could add to them.

It is made from a sight alone, far more cheaply than a sample. The other hands have the right sizes
and arbitrary cards, so it says nothing true once another seat moves or the round ends.
"""

from functools import cache
from typing import Any

from koloda.cards import bits_of
from koloda.engine.layout import duplicate
from koloda.engine.view import View
from koloda.moves import Move


class Tryout:
    def __init__(self, view: View, state: Any = None) -> None:
        self.view = view  # after a move, good for its moves and phase, and not for its memory
        self._state = _stand_in(view) if state is None else state

    def after(self, move: Move) -> "Tryout":
        """`move` is one of its view's legal moves."""
        before, state = self.view, duplicate(self._state)
        adapter, sight = before._adapter, before._sight
        adapter.step(state, sight.seat, adapter.action_of(move, sight.legal, sight))
        later = adapter.sight(state, sight.seat)
        return Tryout(View(before._settings, later, before._witness, before.move + 1, []), state)


@cache
def _public_fields(adapter: Any) -> list[str]:
    return [name for name, _ in adapter._sight._fields_ if hasattr(adapter._state, name)]


def _stand_in(view: View) -> Any:
    sight, state = view._sight, view._adapter._state()
    for name in _public_fields(view._adapter):
        setattr(state, name, getattr(sight, name))
    unseen = list(bits_of(sight.in_play & ~(sight.hand | sight.table | sight.discard)))
    for seat, count in enumerate(view.counts):
        own = seat == view.seat
        state.hands[seat] = sight.hand if own else sum([1 << unseen.pop() for _ in range(count)])
    state.deck[sight.deck_size - len(unseen) : sight.deck_size] = unseen
    return state
