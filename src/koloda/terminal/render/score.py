"""The result of a game, and the score of a series."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from koloda.games.terminal import terminal_style
from koloda.score import Score, seats_as_players
from koloda.terminal.console.screen import Screen

if TYPE_CHECKING:
    from koloda.engine.game import View


def show_result(screen: Screen, view: "View", names: Sequence[str]) -> None:
    result = view.result
    assert result is not None
    won, lost = view.seat in result.winners, view.seat in result.losers
    headline = view.headline(screen.lang, names)
    screen.line()
    if won and headline != screen.words("result.wins.you"):
        headline = screen.words("terminal.you_win", result=headline)
    screen.line(headline, "bold green" if won else "bold yellow" if lost else "bold")
    for remark in terminal_style(view.rules).remarks(view):
        screen.say(remark, "dim")


def show_score(screen: Screen, score: Score, names: Sequence[str]) -> None:
    """`score` is kept by seat, as `names` are."""

    def title(seat: str) -> str:
        if seat != score.fool:
            return ""
        key = "terminal.score.epaulettes" if score.epaulettes else "terminal.score.cap"
        return screen.words(key, count=score.epaulettes)

    head = [screen.words(f"terminal.score.{column}") for column in ("title", "wins", "losses")]
    rows: list[list[str | Text]] = [
        [name, str(score.wins[seat]), str(score.losses[seat]), screen.text(title(seat), "yellow")]
        for seat, name in zip(seats_as_players(len(names)), names, strict=True)
    ]
    screen.line()
    screen.grid([[screen.text(cell, "dim") for cell in (*head, "")], *rows], right=(1, 2))
    if score.draws:
        screen.line(screen.words("terminal.score.draws", count=score.draws), "dim", indent=2)
    screen.line()
