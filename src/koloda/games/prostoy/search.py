"""What a search needs to know of Prostoy, besides its rules."""

from koloda.engine.jit import kernel
from koloda.games.prostoy.kernel import Table


@kernel
def variant(table: Table) -> int:
    return table.takes
