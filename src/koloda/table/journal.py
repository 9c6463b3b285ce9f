"""What a table needs from the world around it."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from koloda.table.state import Deal, State

Moves = list[tuple[int, str]]  # each with its seat
Returned = dict[int, list[str]]  # waiting moves that were handed back, by seat


def position_of(state: State) -> object:
    """When this changes, a clock starts afresh."""
    deal = state.deal
    return state.clock, deal and (deal.id, deal.dealt, deal.moves)


@dataclass(frozen=True)
class Change:
    """To be stored whole or not at all, and only on top of `before`."""

    version: int
    before: State | None  # None for a new table
    state: State
    moves: Moves  # the latest of the deal's `moves`
    record: str | None = None
    receipt: tuple[str, str] | None = None  # who sent the message, and its id
    returned: Returned = field(default_factory=dict)


@dataclass(frozen=True)
class Elsewhere:
    """Who is at a table through other processes."""

    present: frozenset[str] = frozenset()
    leads: bool = False  # one of those is the first to move for bots and clocks


@dataclass(frozen=True)
class Ending:
    """How a deal ended, for a process that finds the next one already begun."""

    moves: Moves  # those that it had yet to see
    outcome: dict[str, Any]


@dataclass(frozen=True)
class Saved:
    version: int
    state: State
    moves: Moves  # the deal's, but for those that the reader had already
    returned: Returned = field(default_factory=dict)  # with those moves
    ending: Ending | None = None
    elsewhere: Elsewhere = Elsewhere()
    waited: float = 0.0  # seconds for which people elsewhere have been at this position


class StoreError(Exception):
    """The store could not be read or written."""


class Overtaken(StoreError):
    """The stored table is no longer the one in memory, or has counted this message already."""


class Uncertain(StoreError):
    """The store fell silent as it wrote, so the change may have been stored."""


class Journal(Protocol):
    async def save(self, change: Change) -> None:
        """Return only once it would outlast a power cut."""

    async def load(self, table: str, known: Deal | None = None) -> Saved | None:
        """`known` is the deal whose moves the reader has."""

    async def has_receipt(self, table: str, who: str, message_id: str) -> bool: ...


class Peers(Protocol):
    """The other processes that serve the same tables."""

    def report(self, table: str, present: frozenset[str]) -> None:
        """Tell them who is at a table through this one."""

    async def reported(self) -> None:
        """Return once they can read that, or it has failed for now."""

    def relay(self, table: str, player: str, phrase: str) -> None: ...


class Kernels(Protocol):
    def is_ready(self, game: str, level: str = ...) -> bool: ...

    async def prepare(self, game: str, level: str = ...) -> None:
        """Return once the game can be played, against this level, without a wait."""
