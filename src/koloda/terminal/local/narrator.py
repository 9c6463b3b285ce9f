"""Who is looking at the screen, and how much of the game they have been told."""

from collections.abc import Sequence

from koloda.engine.game import Game
from koloda.terminal.console.screen import Screen
from koloda.terminal.render.narration import narrate


class Narrator:
    """One person always sees their own view. Of several, only the holder of the keyboard does."""

    def __init__(self, screen: Screen, names: Sequence[str], humans: Sequence[int]) -> None:
        self._screen = screen
        self._names = names
        self._public = humans[0] if len(humans) == 1 else None
        self.viewer = self._public
        self._told: dict[int | None, int] = {}  # the first move that each has not heard of
        self._from = 0

    def start_at(self, move: int) -> None:
        """Tell nobody of the moves before this one."""
        self._told, self._from = {}, move

    def tell(self, game: Game, pause: float = 0.0) -> None:
        """What has happened since the viewer last looked."""
        view = game.view(self.viewer)
        events = view.events(self._told.get(self.viewer, self._from))
        self._told[self.viewer] = view.move + 1
        narrate(self._screen, game.rules, events, self._names, self.viewer, pause)

    def show_to(self, game: Game, seat: int) -> None:
        self._screen.go_private()
        self.viewer = seat
        self._screen.heading(self._names[seat])
        self.tell(game)

    def hide_hand(self) -> None:
        self._screen.go_public()
        self.viewer = self._public
