"""A review for those who have just played."""

from collections.abc import Sequence

from koloda.coach.reviewing import review
from koloda.engine.game import Game
from koloda.terminal.console.progress import progress_bar
from koloda.terminal.console.screen import Screen
from koloda.terminal.reports.review import show_review


def review_game(screen: Screen, game: Game, seats: Sequence[int]) -> None:
    with progress_bar(screen.words("review.working")) as progress:
        found = review(game, progress=progress)
    show_review(screen, game, [found.seats[seat] for seat in seats])
    screen.line()
