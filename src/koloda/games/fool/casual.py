"""Rules of thumb that hold in both Fool games."""

from koloda.engine.bits import BOTH_JOKERS, bit, lowest, whole_suit
from koloda.engine.jit import kernel
from koloda.games.fool.kernel import Table, beating


@kernel
def plain(table: Table, cards: int) -> int:
    """Those that are neither trumps nor jokers."""
    return cards & ~whole_suit(table.trump) & ~BOTH_JOKERS


@kernel
def cheapest(table: Table, cards: int) -> int:
    """The lowest card, trumps and then jokers last."""
    return lowest(plain(table, cards) or cards)


@kernel
def can_beat_all(table: Table, hand: int) -> bool:
    for at in range(table.answered, table.laid):
        covers = hand & beating(table, table.attack[at])
        if not covers:
            return False
        hand &= ~bit(cheapest(table, covers))
    return True
