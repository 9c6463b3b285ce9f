"""What a search needs to know of Podkidnoy, besides its rules."""

from koloda.engine.jit import kernel
from koloda.games.podkidnoy.kernel import State, Table, out_of_turn, side_of


@kernel
def interjections(state: State, seat: int) -> int:
    """Adding a card early can only matter while the attack could still be transferred."""
    return out_of_turn(state, seat) if state.transfer and not state.answered else 0


@kernel
def allies(table: Table, seat: int) -> int:
    return side_of(table, seat)


@kernel
def has_shown(table: Table) -> int:
    return int(table.has_shown)
