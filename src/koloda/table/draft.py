"""A change to a table, made on a copy. It is shown to nobody until it has been stored."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from koloda.bots import LEVELS, bot
from koloda.table.state import Deal, State

if TYPE_CHECKING:
    from koloda.bots.simple import RandomBot
    from koloda.engine.game import Game

_BEST_WITHOUT_SEARCH = "casual"


@dataclass(frozen=True)
class Room:
    """What is true of a table just now, and is not stored."""

    present: frozenset[str] = frozenset()  # the holders of tokens that have a connection
    host_gone: bool = False  # for long enough to be replaced
    ready: bool = True  # the deal's game is compiled and loaded


@dataclass(frozen=True)
class Haste:
    """How much less than usual the bots may think."""

    seconds: float | None = None  # of search, for a move
    no_search: bool = False

    def bot(self, level: str, seed: int) -> "RandomBot":
        if self.no_search and LEVELS.index(level) > LEVELS.index(_BEST_WITHOUT_SEARCH):
            level = _BEST_WITHOUT_SEARCH
        return bot(level, seed, seconds=self.seconds)


@dataclass
class Draft:
    state: State
    cards: "Game | None" = None  # the deal's game, once it is dealt
    room: Room = field(default_factory=Room)
    made: list[tuple[int, str]] = field(default_factory=list)  # moves, each with its seat
    returned: dict[int, list[str]] = field(default_factory=dict)  # waiting moves, by seat
    private: bool = False  # it changes only what its sender has left waiting
    record: str | None = None  # of a deal that this change ends
    haste: Haste = Haste()

    @property
    def deal(self) -> Deal:
        assert self.state.deal is not None
        return self.state.deal

    @property
    def game(self) -> "Game":
        assert self.cards is not None
        return self.cards

    def play(self, seat: int, move: str) -> None:
        self.game.play(move, seat)
        self.made.append((seat, str(move)))
        self.deal.moves += 1
        self.deal.turn = self.game.turn
