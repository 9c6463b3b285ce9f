"""A change in the making. It replaces the parts of a state that it changes, and alters none."""

from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from koloda.bot_moves import up_to
from koloda.table.state import Deal, Moves, Returned, State

if TYPE_CHECKING:
    from koloda.engine.game import Game

S = TypeVar("S", bound=Struct)


class Draft:
    def __init__(self, state: State) -> None:
        self.before = state
        self.lobby, self.score, self.progress = state.lobby, state.score, state.progress
        self.announced, self.cards = state.deal, state.game  # `deal` and `game`, or None
        self.presence, self.compiled = state.presence, state.compiled
        self.made: Moves = []
        self.returned: Returned = {}
        self.private = False  # it changes only what its sender has left waiting
        self.record: str | None = None  # of a deal that it ends

    @property
    def deal(self) -> Deal:
        assert self.announced is not None
        return self.announced

    @property
    def game(self) -> "Game":
        """To look at. It is another object after the first `play`."""
        assert self.cards is not None
        return self.cards

    def own_game(self) -> "Game":
        if self.cards is self.before.game:
            self.cards = self.game.copy()
        return self.game

    def play(self, seat: int, move: str) -> None:
        game = self.own_game()
        game.play(move, seat)
        self.made.append((seat, str(move)))
        if self.deal.undone:
            self.set_deal(undone=())
        self.progress = replace(self.progress, moves=self.progress.moves + 1, turn=game.turn)

    def lend_hand(self, seat: int, to_a_bot: bool) -> None:
        """Note who makes a person's moves from now on."""
        made, stretches = self.progress.moves, self.deal.bot_moves
        going = [first for own, first, last in stretches if own == seat and last is None]
        if to_a_bot and not going:
            self.set_deal(bot_moves=(*stretches, (seat, made + 1, None)))
        elif going and not to_a_bot:
            rest = tuple(stretch for stretch in stretches if stretch != (seat, going[0], None))
            self.set_deal(bot_moves=rest + up_to(((seat, going[0], None),), made))

    def set_lobby(self, **changes: Any) -> None:
        self.lobby = replace(self.lobby, **changes)

    def set_deal(self, **changes: Any) -> None:
        self.announced = replace(self.deal, **changes)

    def set_seat(self, place: int, **changes: Any) -> None:
        self.set_lobby(seats=_with(self.lobby.seats, place, changes))

    def set_deal_seat(self, seat: int, **changes: Any) -> None:
        if (seats := _with(self.deal.seats, seat, changes)) is not self.deal.seats:
            self.set_deal(seats=seats)

    def set_progress(self, seat: int, **changes: Any) -> None:
        self.progress = replace(self.progress, seats=_with(self.progress.seats, seat, changes))


def _with(items: tuple[S, ...], at: int, changes: dict[str, Any]) -> tuple[S, ...]:
    """The very same tuple if nothing differs, so that it need not be stored or shown again."""
    item = replace(items[at], **changes)
    return items if item == items[at] else (*items[:at], item, *items[at + 1 :])
