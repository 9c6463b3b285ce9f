"""What a table needs from the world around it."""

from dataclasses import dataclass
from typing import Protocol

from koloda.table.state import State

Moves = list[tuple[int, str]]  # each with its seat


@dataclass(frozen=True)
class Change:
    """To be stored whole or not at all, and only on top of `before`."""

    version: int
    before: State | None  # None for a new table
    state: State
    moves: Moves  # the latest of the deal's `moves`
    record: str | None = None
    receipt: tuple[str, str] | None = None  # who sent the message, and its id


@dataclass(frozen=True)
class Saved:
    version: int
    state: State
    moves: Moves  # all of the deal's


class StoreError(Exception):
    """The store could not be read or written."""


class Overtaken(StoreError):
    """The stored table is no longer the one in memory."""


class Journal(Protocol):
    async def save(self, change: Change) -> None:
        """Return only once it would outlast a power cut."""

    async def has_receipt(self, table: str, who: str, message_id: str) -> bool: ...


class Kernels(Protocol):
    def is_ready(self, game: str, level: str = ...) -> bool: ...

    async def prepare(self, game: str, level: str = ...) -> None:
        """Return once the game can be played, against this level, without a wait."""
