"""A line for what each player did."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from koloda.bot_moves import BotMoves, narration
from koloda.engine.rules import Rules
from koloda.games.terminal import terminal_style
from koloda.terminal.console.screen import Screen

if TYPE_CHECKING:
    from koloda.engine.events import Event

PAUSE = 0.6  # seconds: time to read a line
_UNTOLD = ("deal", "done")  # the table itself makes them plain


def narrate(
    screen: Screen,
    rules: Rules,
    events: Iterable["Event"],
    names: Sequence[str],
    you: int | None,
    pause: float = 0.0,
    bots: BotMoves = (),
) -> None:
    """Each move of another player comes after `pause` seconds."""
    style, move = terminal_style(rules), 0
    quiet = ("pass", "draw", *style.quiet)
    looks = dict.fromkeys(("out", *style.bold), "bold") | dict.fromkeys(quiet, "dim")
    for event in _lines(events, style.together):
        if pause and event.move != move and (event.seat != you or event.kind == "pass"):
            screen.pause(pause / 2 if event.kind in quiet else pause)
        move = event.move
        if event.kind == style.opens_round:
            screen.line()
        screen.line(
            narration(bots, event, screen.lang, names, you), looks.get(event.kind, ""), indent=2
        )


def _lines(events: Iterable["Event"], together: Sequence[str]) -> list["Event"]:
    """An event for each line, with cards laid together as one."""
    lines: list[Event] = []
    for event in events:
        last = lines[-1] if lines else None
        if last and last.seat == event.seat and last.kind in together and event.kind in together:
            lines[-1] = replace(last, cards=last.cards + event.cards)
        elif event.kind not in _UNTOLD:
            lines.append(event)
    return lines
