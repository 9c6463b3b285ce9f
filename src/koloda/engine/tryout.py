"""Try a seat's own cards, to see what it could add to them in the same round.

It is made from a sight alone, far more cheaply than a sample. The other hands have the right sizes
and arbitrary cards, so it says nothing true once another seat moves or the round ends.
"""

from functools import cache
from typing import Any

from koloda.engine.adapter import Adapter, adapter_of
from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.engine.layout import duplicate
from koloda.engine.state import NOBODY
from koloda.errors import IllegalMoveError
from koloda.moves import Move


class Tryout:
    def __init__(self, view: View) -> None:
        self._adapter, self._start = adapter_of(view.rules), sight_of(view)
        self._stand_in = _stand_in(self._adapter, self._start)
        self.restart()

    def restart(self) -> None:
        self._sight, self._state = self._start, None

    def play(self, move: Move) -> bool:
        """Make a move if it is legal now, and say whether it was."""
        adapter, sight = self._adapter, self._sight
        if (action := adapter.action_of(move, sight.legal, sight)) < 0:
            return False
        self._state = self._state or duplicate(self._stand_in)
        adapter.step(self._state, sight.seat, action)
        self._sight = adapter.sight(self._state, sight.seat)
        return True

    @property
    def same_round(self) -> bool:
        return bool(self._sight.rounds == self._start.rounds and self._sight.turn != NOBODY)

    @property
    def phase(self) -> str:
        return self._adapter.phase(self._sight)

    def offered(self) -> list[Move]:
        """The seat's legal moves, then its early ones."""
        moves, sight = self._adapter.moves, self._sight
        return moves(sight.legal, sight) + moves(sight.early, sight)

    def refusal(self, move: Move) -> IllegalMoveError:
        return self._adapter.refusal(self._sight, move)


@cache
def _layout(adapter: Any) -> tuple[Any, list[list[int]]]:
    """A blank state; and the bytes that a sight shares with one, and how much later they lie."""
    spans: list[list[int]] = []
    for name, _ in adapter.sight_type._fields_:
        if theirs := getattr(adapter.state_type, name, None):
            own = getattr(adapter.sight_type, name)
            shift = theirs.offset - own.offset
            if not (spans and spans[-1][1:] == [own.offset, shift]):
                spans.append([own.offset, own.offset, shift])
            spans[-1][1] += own.size
    state = adapter.state_type()
    state.deck[:] = range(len(state.deck))
    return state, spans


def _stand_in(adapter: Adapter, sight: Any) -> Any:
    blank, spans = _layout(adapter)
    state = duplicate(blank)
    source, target = bytes(sight), memoryview(state).cast("B")
    for start, end, shift in spans:
        target[start + shift : end + shift] = source[start:end]
    hands = [(1 << count) - 1 for count in sight.counts[: sight.players]]
    hands[sight.seat] = sight.hand
    state.hands[: len(hands)] = hands
    return state
