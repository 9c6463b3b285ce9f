"""What `help` and `rules` say at the table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.games.terminal import terminal_style
from koloda.terminal.console.screen import Screen
from koloda.terminal.render.house_rules import unusual_rules
from koloda.terminal.render.rule_page import show_rules

if TYPE_CHECKING:
    from koloda.engine.game import View
    from koloda.engine.rules import Rules


def show_help(screen: Screen, rules: "Rules", commands: Sequence[str]) -> None:
    screen.line()
    screen.paragraph(screen.words("terminal.help.moves" if rules.skill else "terminal.help.luck"))
    for key in terminal_style(rules).help:
        screen.paragraph(screen.words(key))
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


def show_rules_in_force(screen: Screen, view: "View") -> None:
    show_rules(screen, view.rules.name)
    chosen = unusual_rules(view.rules, view.players, view.options, screen.lang)
    screen.say("terminal.in_force" if chosen else "terminal.in_force.usual", "bold", rules=chosen)
