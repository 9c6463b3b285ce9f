"""What else is kept by a player's key, and so must follow a merge, a download and a deletion."""

from collections.abc import Collection
from typing import Protocol

import sqlalchemy as sa

from koloda.server.db.club import family, seeks, tournaments


class Belonging(Protocol):
    """A module of this package."""

    def move(self, db: sa.Connection, old: str, new: str) -> None: ...

    def describe(self, db: sa.Connection, keys: Collection[str]) -> object:
        """As JSON, for the player's download."""

    def forget(self, db: sa.Connection, keys: Collection[str]) -> None: ...


BELONGINGS: dict[str, Belonging] = {
    "family": family,
    "tournaments": tournaments,
    "seeks": seeks,
}
