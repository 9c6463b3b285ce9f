"""A hint, with its moves as they may be typed."""

from typing import TYPE_CHECKING

from koloda.terminal.console.screen import Screen

if TYPE_CHECKING:
    from koloda.coach.hints import Hint

_PROVED = {0: "lost", 0.5: "drawn", 1: "won"}


def show_advice(screen: Screen, hint: "Hint") -> None:
    moves = " ".join(move.say(screen.lang) for move in (hint.move, *hint.then))
    if hint.exact and hint.chances in _PROVED:
        outlook = screen.words(f"coach.{_PROVED[hint.chances]}")
    else:  # only a proof is rounded to a certainty
        outlook = screen.words("coach.chances", percent=min(99, max(1, round(100 * hint.chances))))
    screen.say("terminal.advice", "bold cyan", moves=moves, outlook=outlook)
    if hint.reason:
        screen.line(hint.reason.say(screen.lang), indent=2)
