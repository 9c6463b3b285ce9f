"""What a table's runtime needs from the world around it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol

from koloda.table.core.commands import AskBot, Receipt, Saved, Store
from koloda.table.state import Moves, State


class TableStore(Protocol):
    def save(self, change: Store) -> Awaitable[None]:
        """Whole or not at all, and only on top of `before`. Done once it outlasts a power cut."""

    async def load(self, table: str, known: State | None = None) -> Saved | None:
        """`known` is a state whose moves the reader has."""

    async def has_receipt(self, table: str, receipt: Receipt) -> bool: ...


class Compiler(Protocol):
    compiled: frozenset[tuple[str, str]]  # games, each with a level of bot

    async def prepare(self, game: str, level: str = ...) -> None:
        """Return once the game can be played, against this level, without a wait."""


class Bots(Protocol):
    async def choose(self, state: State, ask: AskBot) -> Moves:
        """What `runtime.bots.choose` gives, worked out wherever suits."""


@dataclass(frozen=True)
class Ports:
    store: TableStore
    compiler: Compiler
    bots: Bots
    offload: Callable[[Callable[[], Any]], Awaitable[Any]]  # runs long work off the event loop
