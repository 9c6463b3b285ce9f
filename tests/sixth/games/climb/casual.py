"""Climb by a rule of thumb: shut out the others' cards, and not your own."""

from koloda.games.climb.kernel import Sight, wanted

from koloda.engine.bits import ALL_CARDS, below, count, lowest, without_lowest
from koloda.engine.jit import kernel


@kernel
def worth(sight: Sight, card: int) -> int:
    shut_out = below(card) & wanted(sight)
    return count(shut_out & ~sight.hand) - 2 * count(shut_out & sight.hand)


@kernel
def advise(sight: Sight) -> int:
    best, cards = lowest(sight.legal), sight.legal & ALL_CARDS
    while cards:
        if worth(sight, lowest(cards)) > worth(sight, best):
            best = lowest(cards)
        cards = without_lowest(cards)
    return best
