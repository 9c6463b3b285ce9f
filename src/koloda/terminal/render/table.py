"""The table as one seat sees it: the players, the middle, the hand, and what is asked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from koloda.games.terminal import terminal_style
from koloda.terminal.console.screen import Screen
from koloda.terminal.console.typed_moves import default_move
from koloda.terminal.render.hand import show_hand

if TYPE_CHECKING:
    from koloda.engine.game import View

_LONGEST_BAR = 26
Tags = Sequence[Sequence[str]]  # for each seat, keys such as "bot" and "fool"


def show_table(screen: Screen, view: "View", names: Sequence[str], tags: Tags) -> None:
    screen.line()
    scale = min(1.0, min(_LONGEST_BAR, screen.width // 5) / max(1, *view.counts))
    screen.grid([_seat(screen, view, seat, names, tags, scale) for seat in range(view.players)])
    screen.line()
    for line in view.table_lines(screen.lang, names):
        screen.line(screen.text(line, on_table=True), indent=2)
    screen.line()


def _seat(
    screen: Screen, view: "View", seat: int, names: Sequence[str], tags: Tags, scale: float
) -> list[Text]:
    count, table = view.counts[seat], view.table
    keys = [role for role in terminal_style(view.rules).roles if table.get(role) == seat]
    keys += ["partner"] * _is_partner(view, seat)
    out = any(seat in group for group in view.out)
    held = "terminal.out" if out else "cards" if count else "no_cards"
    style = "bold" if seat == view.turn else "dim" if out else ""
    bar = "▮" * max(round(count * scale), min(count, 1)) if screen.pictures else ""
    said = ", ".join(screen.words(f"terminal.tag.{key}") for key in (*keys, *tags[seat]))
    return [
        screen.text(f"{'›' if seat == view.turn else ' '} {names[seat]}", style),
        screen.text(screen.words(held, count=count), style),
        screen.text(bar, "bright_blue"),
        screen.text(said, "dim"),
    ]


def _is_partner(view: "View", seat: int) -> bool:
    if view.seat is None or view.seat == seat:
        return False
    team = view.rules.team(seat, view.options)
    return team is not None and team == view.rules.team(view.seat, view.options)


def show_turn(
    screen: Screen, view: "View", names: Sequence[str], tags: Tags, by_name: bool = False
) -> None:
    """All that a player needs to choose a move. `by_name` is for a screen that others share."""
    show_table(screen, view, names, tags)
    show_hand(screen, view)
    if view.turn != view.seat:
        question, hints = screen.words("terminal.out_of_turn"), ["terminal.hint.wait"]
    else:
        question, hints = view.headline(screen.lang, names), _hints(view)
    if by_name and view.seat is not None:
        question = f"{names[view.seat]}: {question}"
    default = default_move(view)
    said = "; ".join(screen.words(hint, move=default) for hint in hints)
    said = said and f"({said})"
    screen.line(Text(" ").join([screen.text(question, "bold green"), screen.text(said, "dim")]))


def _hints(view: "View") -> list[str]:
    if not view.rules.skill:
        return ["terminal.hint.enter", "terminal.hint.auto"]
    if default_move(view):
        return ["terminal.hint.enter"]
    return terminal_style(view.rules).hints(view)
