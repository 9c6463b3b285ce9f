"""Nine by a rule of thumb: free your own cards, and hold back the others'."""

from koloda.engine.bits import NINE, above, below, count, has, lowest, rank_of, without_lowest
from koloda.engine.jit import kernel
from koloda.games.nine.kernel import PASS, Sight


@kernel
def behind(sight: Sight, card: int) -> int:
    """The cards that cannot be laid until this one is."""
    up = above(card) if rank_of(card) >= NINE else 0
    down = below(card) if rank_of(card) <= NINE else 0
    return (up | down) & sight.in_play


@kernel
def worth(sight: Sight, card: int) -> int:
    return count(behind(sight, card) & sight.hand) - count(behind(sight, card) & ~sight.hand)


@kernel
def advise(sight: Sight) -> int:
    if has(sight.legal, PASS):
        return PASS
    cards = sight.legal
    best = lowest(cards)
    while cards:
        if worth(sight, lowest(cards)) > worth(sight, best):
            best = lowest(cards)
        cards = without_lowest(cards)
    return best
