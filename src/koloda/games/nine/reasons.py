"""What can speak for a move in Nine."""

from collections.abc import Iterator

from koloda.cards import CARDS, bits_of, cards_of
from koloda.engine.bits import NINE, above, below, bit, count, next_to, rank_of
from koloda.engine.view import View
from koloda.locales import Phrase
from koloda.moves import Move


def reasons(view: View, move: Move) -> Iterator[Phrase]:
    if move.card is None:
        return
    sight, card = view._sight, move.card
    behind = _behind(card.code) & sight.in_play
    freed, own = behind & next_to(bit(card.code)), behind & sight.hand
    if own and freed & ~own:
        farthest = max(cards_of(own), key=lambda mine: abs(rank_of(mine.code) - NINE))
        yield Phrase("reason.nine.way", card=card, far=farthest)
    if not behind:
        yield Phrase("reason.nine.end", card=card)
    elif not freed & ~own:
        yield Phrase("reason.nine.own_next", card=card, cards=cards_of(freed))
    blocks = [
        (count(waiting), other)
        for other in bits_of(sight.legal & ~bit(card.code))
        if (waiting := _behind(other) & sight.in_play) and not waiting & sight.hand
    ]
    if blocks and max(blocks)[0] > count(behind & ~own):
        yield Phrase("reason.nine.blocks", held=CARDS[max(blocks)[1]], count=max(blocks)[0])


def _behind(card: int) -> int:
    """The cards that cannot be laid until this one is."""
    up = above(card) if rank_of(card) >= NINE else 0
    return up | (below(card) if rank_of(card) <= NINE else 0)
