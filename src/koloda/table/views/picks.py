"""Which cards can go together, as a page needs to know before it sends them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.errors import IllegalMoveError
from koloda.games.table import Pick, no_room, offered, table_play
from koloda.moves import Move
from koloda.table.errors import Refusal
from koloda.table.protocol.answers import Preview

if TYPE_CHECKING:
    from koloda.engine.game import View


def first_picks(view: "View") -> dict[str, Preview]:
    """The preview of each card that the seat could pick first."""
    moves = [move for move in offered(view) if move.card]
    picks = table_play(view.rules.name).first_picks(view, moves) if moves else []
    return {str(move): _shown(pick) for move, pick in zip(moves, picks, strict=True)}


def preview(view: "View", picked: Sequence[Move]) -> Preview:
    """`more` that can go with the picked moves, and the `moves` that would play them as is."""
    if view.seat is None or picked[0] not in offered(view):
        raise Refusal("illegal", view.refusal(picked[0]) or no_room(picked[0]))
    # Anything else may turn up an unseen card, which in a tryout would be an invented one.
    if not all(move.card for move in picked):
        raise Refusal("malformed", "field", name="moves")
    if len(picked) == 1:
        return first_picks(view)[picked[0]]
    try:
        return _shown(table_play(view.rules.name).pick(view, picked))
    except IllegalMoveError as error:
        raise Refusal("illegal", error) from None


def _shown(pick: Pick) -> Preview:
    more, moves = pick
    return {"more": [*map(str, more)], "moves": None if moves is None else [*map(str, moves)]}
