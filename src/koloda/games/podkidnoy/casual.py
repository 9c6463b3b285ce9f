"""Podkidnoy by rules of thumb: spend low cards, keep trumps, and do not fight a lost bout."""

from koloda.engine.bits import (
    ALL_CARDS,
    KING,
    QUEEN,
    bit,
    card_of,
    count,
    first_bits,
    has,
    lowest,
    rank_of,
    repeated,
    same_ranks,
)
from koloda.engine.jit import kernel
from koloda.games.fool.casual import can_beat_all, cheapest, plain
from koloda.games.fool.kernel import DEFEND, LEAD, TAKE, THROW_IN
from koloda.games.podkidnoy.kernel import PASS, SHOW, TRANSFER, Sight

LONG_PACK = 12  # with more cards than this to draw, the ending is far off


@kernel
def lead(sight: Sight) -> int:
    """The cheapest card, or one of a pair that costs little more."""
    card = cheapest(sight, sight.hand)
    pairs = repeated(plain(sight, sight.hand))
    if pairs and rank_of(lowest(pairs)) <= rank_of(card) + 2:
        return lowest(pairs)
    return card


@kernel
def defend(sight: Sight) -> int:
    transfers = sight.legal >> TRANSFER & first_bits(4)
    if transfers & ~bit(sight.trump):
        return TRANSFER + lowest(transfers & ~bit(sight.trump))
    if has(sight.legal, SHOW):
        return SHOW
    if not can_beat_all(sight, sight.hand):
        return TRANSFER + sight.trump if transfers else TAKE
    covers = sight.legal & ALL_CARDS
    card = cheapest(sight, covers)
    # A cover of a rank already on the table invites no new card.
    safe = plain(sight, covers) & same_ranks(sight.table)
    if safe:
        return lowest(safe)
    high_trump = not plain(sight, bit(card)) and rank_of(card) >= KING
    return TAKE if high_trump and sight.pack > LONG_PACK and sight.laid == 1 else card


@kernel
def throw_in(sight: Sight) -> int:
    """While there are cards to draw, keep trumps and court cards."""
    cards = sight.legal & ALL_CARDS
    spare = plain(sight, cards)
    if sight.pack:
        spare &= first_bits(card_of(QUEEN if sight.pack > LONG_PACK else KING, 0))
    elif cards == sight.hand or (sight.phase == THROW_IN and count(sight.hand) <= 2):
        spare = cards
    if spare:
        return cheapest(sight, spare)
    return PASS if sight.seat == sight.turn else cheapest(sight, cards)


@kernel
def advise(sight: Sight) -> int:
    if sight.phase == LEAD:
        return lead(sight)
    if sight.phase == DEFEND and sight.seat == sight.defender:
        return defend(sight)
    return throw_in(sight)
