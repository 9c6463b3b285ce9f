"""Nine by rules of thumb: open the way for your own far cards, and hold back the others'."""

from koloda.engine.bits import (
    NINE,
    above,
    below,
    count,
    has,
    highest,
    lowest,
    rank_of,
    without_lowest,
)
from koloda.engine.jit import kernel
from koloda.games.nine.kernel import PASS, Sight


@kernel
def worth_of_way(sight: Sight, way: int, upwards: bool) -> int:
    """What opening one way along a row gains: it frees own cards, but also others'."""
    way &= sight.in_play
    own = way & sight.hand
    if not own:
        return -2 * count(way)
    needed = way & (below(highest(own)) if upwards else above(lowest(own)))
    return 4 * count(needed & ~own) + 1 - count(way & ~own & ~needed)


@kernel
def worth(sight: Sight, card: int) -> int:
    up = worth_of_way(sight, above(card), True) if rank_of(card) >= NINE else 0
    down = worth_of_way(sight, below(card), False) if rank_of(card) <= NINE else 0
    return up + down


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
