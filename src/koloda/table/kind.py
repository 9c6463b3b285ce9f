"""The opponent in Nine for children. It sees only its own view, as any bot does."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.bots.simple import RandomBot
from koloda.moves import Move

if TYPE_CHECKING:
    from koloda.engine.game import View


class KindBot(RandomBot):
    """Lays the card that the others need most, and is in no hurry to free its own."""

    def _think(self, view: "View", moves: Sequence[Move]) -> Move:
        ranks, laid = view.table["ranks"], view.table["laid"]
        middle = ranks.index("9")

        def kindness(move: Move) -> float:
            assert move.card is not None
            at, suit = ranks.index(move.card.rank), move.card.suit
            ways = [ranks[at + 1 :]] * (at >= middle) + [ranks[:at][::-1]] * (at <= middle)
            return sum(
                (-1 if rank + suit in view.hand else 1) / 2**steps
                for way in ways
                for steps, rank in enumerate(way)
                if rank + suit not in laid
            )

        return max(moves, key=kindness)
