"""What `help` says at the table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.terminal.screen import Screen

if TYPE_CHECKING:
    from koloda.engine.rules import Rules


def show_help(screen: Screen, rules: "Rules", commands: Sequence[str]) -> None:
    screen.line()
    screen.paragraph(screen.words("terminal.help.moves" if rules.skill else "terminal.help.luck"))
    if rules.has_fool:
        screen.paragraph(screen.words("terminal.help.several"))
    screen.line()
    screen.grid(
        [
            (
                screen.text(screen.words(f"terminal.command.{name}"), "bold cyan"),
                screen.words(f"terminal.help.{name}"),
            )
            for name in commands
            if name != "auto" or not rules.skill
        ]
    )
    screen.line()
