"""A line for what each player did."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from koloda.terminal.console.screen import Screen

if TYPE_CHECKING:
    from koloda.engine.events import Event

PAUSE = 0.6  # seconds: time to read a line
_LAID_TOGETHER = ("lead", "throw_in")
_QUIET = ("pass", "draw", "pair")
_STYLES = {"bout": "bold", "out": "bold", "tie": "bold"} | dict.fromkeys(_QUIET, "dim")


def told(events: Iterable["Event"]) -> list["Event"]:
    """With cards laid together as one event, and without what the table itself makes plain."""
    lines: list[Event] = []
    for event in events:
        last = lines[-1] if lines else None
        same_hand = last is not None and last.seat == event.seat
        if last and same_hand and last.kind in _LAID_TOGETHER and event.kind in _LAID_TOGETHER:
            lines[-1] = replace(last, cards=last.cards + event.cards)
        elif event.kind not in ("deal", "done"):
            lines.append(event)
    return lines


def narrate(
    screen: Screen,
    events: Iterable["Event"],
    names: Sequence[str],
    you: int | None,
    pause: float = 0.0,
) -> None:
    """Each move of another player comes after a pause of `pause` seconds."""
    move = 0
    for event in told(events):
        if pause and event.move != move and (event.seat != you or event.kind == "pass"):
            screen.pause(pause / 2 if event.kind in _QUIET else pause)
        move = event.move
        if event.kind == "bout":
            screen.line()
        screen.line(event.say(screen.lang, names, you), _STYLES.get(event.kind, ""), indent=2)
