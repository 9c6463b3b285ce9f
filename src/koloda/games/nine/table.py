"""Nine at a live table, where it can be played gently with children."""

from typing import TYPE_CHECKING

from koloda.games.table import TablePlay
from koloda.moves import Move

if TYPE_CHECKING:
    from koloda.engine.game import View


def _kindness(view: "View", move: Move) -> float:
    """Lay the card that the others need most, and be in no hurry to free one's own."""
    assert move.card is not None
    table = view.table
    ranks, suit = table["ranks"], move.card.suit
    at, middle = ranks.index(move.card.rank), ranks.index("9")
    ways = [ranks[at + 1 :]] * (at >= middle) + [ranks[:at][::-1]] * (at <= middle)
    return sum(
        (-1 if rank + suit in view.hand else 1) / 2**steps
        for way in ways
        for steps, rank in enumerate(way)
        if rank + suit not in table["laid"]
    )


PLAY = TablePlay()
PLAY.kindness = _kindness
PLAY.bot_ratings = {
    "random": 1375,
    "novice": 1445,
    "casual": 1500,
    "skilled": 1509,
    "expert": 1523,
    "master": 1539,
}
