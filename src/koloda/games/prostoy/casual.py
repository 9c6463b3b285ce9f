"""Prostoy by rules of thumb: swap the six, lead as many cheap cards as can go, keep trumps."""

from koloda.engine.bits import ALL_CARDS, bit, has, lowest, rank_of, repeated, whole_rank
from koloda.engine.jit import kernel
from koloda.games.fool.casual import can_beat_all, cheapest, plain
from koloda.games.fool.kernel import DEFEND, TAKE
from koloda.games.prostoy.kernel import ALL, DONE, SWAP, Sight, pairs_allowed


@kernel
def planned_lead(sight: Sight) -> int:
    """The lowest pairs that may go, and the cheapest odd card."""
    cards = sight.hand | sight.table
    spare = plain(sight, cards)
    last_cards = pairs_allowed(cards, sight.counts[sight.defender]) * 2 + 1
    if not spare or (not sight.pack and last_cards == sight.counts[sight.seat] + sight.laid):
        spare = cards
    lead = 0
    for _ in range(pairs_allowed(spare, sight.counts[sight.defender])):
        first = lowest(repeated(spare))
        pair = bit(first) | bit(lowest(spare & whole_rank(rank_of(first)) & ~bit(first)))
        lead |= pair
        spare &= ~pair
    return lead | bit(cheapest(sight, spare))


@kernel
def advise(sight: Sight) -> int:
    if has(sight.legal, SWAP):
        return SWAP
    cards = sight.legal & ALL_CARDS
    if sight.phase == DEFEND:
        worth_beating = sight.takes != ALL or can_beat_all(sight, sight.hand)
        return cheapest(sight, cards) if cards and worth_beating else TAKE
    planned = planned_lead(sight) & cards
    if planned:
        return lowest(planned)
    return DONE if has(sight.legal, DONE) else cheapest(sight, cards)
