"""A table as it stands in this process, and the guests who are shown it."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from koloda.bots import LEVELS
from koloda.table import autoplay, talk
from koloda.table.draft import Draft, Room
from koloda.table.guest import Guest
from koloda.table.journal import Kernels, Returned, Saved
from koloda.table.showing import show
from koloda.table.state import Deal, State
from koloda.table.timing import Timing

if TYPE_CHECKING:
    from koloda.engine.game import Game


class Scene:
    """`state` and `game` are replaced by a change, and never altered."""

    def __init__(self, saved: Saved, kernels: Kernels, on_plan: Callable[[], None]) -> None:
        self.state, self.version, self.elsewhere = saved.state, saved.version, saved.elsewhere
        self.game: Game | None = None
        self.guests: list[Guest] = []
        self.room, self.timing = Room(ready=False), Timing()
        self._kernels, self.on_plan = kernels, on_plan

    @property
    def here(self) -> frozenset[str]:
        return frozenset([guest.who for guest in self.guests])

    def draft(self) -> Draft:
        return Draft(self.state.copy(), self.game and self.game.copy(), self.room)

    def advance(
        self,
        version: int,
        state: State,
        game: "Game | None",
        returned: Returned,
        only: Collection[str | None] | None = None,
        last: str | None = None,
    ) -> None:
        """Take up a stored change and show it, to all or `only` to some, its sender `last`."""
        old, new = self.state.deal, state.deal
        if old and new and old.number == new.number and old.id != new.id:  # moves were taken back
            for guest in self.guests:
                guest.told = None
        self.version, self.state, self.game = version, state, game
        self.plan()
        for guest in sorted(self.guests, key=lambda guest: guest.who == last):
            if only is None or guest.who in only:
                self.show(guest)
        if new:
            talk.hand_back(new, self.guests, returned)

    def show_all(self) -> None:
        self.plan()
        for guest in self.guests:
            self.show(guest)

    def show(self, guest: Guest) -> None:
        shown = show(self.state, self.game, self.room, guest, self.timing.clock())
        shown["version"] = self.version - self.state.private_changes
        guest.send(shown)

    def plan(self) -> None:
        deal, present = self.state.deal, self.here | self.elsewhere.present
        loaded = deal is None or not deal.dealt or self.game is not None
        ready = deal is None or (loaded and self._kernels.is_ready(*needs(deal)))
        self.timing.note(self.state, present, ready)
        self.room = Room(present, self.timing.host_gone, ready)
        self.timing.step = autoplay.next_step(self.state, self.game, self.room)
        self.on_plan()


def needs(deal: Deal) -> tuple[str, str]:
    """The game, and its strongest bot. Once the cards are out, play never waits for a bot."""
    levels = [] if deal.dealt else [hand.level for hand in deal.hands if hand.level]
    return deal.game, max(levels, key=LEVELS.index, default=LEVELS[0])
