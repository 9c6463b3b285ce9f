"""What can speak for a move in Nine."""

from collections.abc import Iterator, Sequence

from koloda.cards import CARDS, bits_of, cards_of
from koloda.engine.bits import NINE, bit, count, next_to, rank_of
from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.games.nine.casual import behind
from koloda.locales import Phrase
from koloda.moves import Move


def reasons(view: View, move: Move, then: Sequence[Move]) -> Iterator[Phrase]:
    if move.card is None:
        return
    sight, card = sight_of(view), move.card
    waiting = behind(sight, card.code)
    freed, own = waiting & next_to(bit(card.code)), waiting & sight.hand
    if own and freed & ~own:
        farthest = max(cards_of(own), key=lambda mine: abs(rank_of(mine.code) - NINE))
        yield Phrase("reason.nine.way", card=card, far=farthest)
    if not waiting:
        yield Phrase("reason.nine.end", card=card)
    elif freed and not freed & ~own and sight.table:  # the first card lets in the other nines
        yield Phrase("reason.nine.own_next", card=card, cards=cards_of(freed))
    blocks = [
        (count(held_up), other)
        for other in bits_of(sight.legal & ~bit(card.code))
        if (held_up := behind(sight, other)) and not held_up & sight.hand
    ]
    if blocks and max(blocks)[0] > count(waiting & ~own):
        yield Phrase("reason.nine.blocks", held=CARDS[max(blocks)[1]], count=max(blocks)[0])
