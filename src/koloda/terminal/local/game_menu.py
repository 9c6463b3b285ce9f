"""The choice of a game and its rules, when none is named."""

from contextlib import suppress
from pathlib import Path

from koloda.engine.rules import Rules, RuleSet
from koloda.errors import KolodaError
from koloda.games import GAMES, rules
from koloda.terminal.console.commands import Command, read_command
from koloda.terminal.console.screen import Screen
from koloda.terminal.local.saves import last_unfinished
from koloda.terminal.render.rule_page import show_games, show_rule_sets


def choose_game(screen: Screen, offer_save: bool) -> Rules | Path | None:
    """A game, a save to go on with, or None to leave."""
    choices: list[Rules | Path] = [rules(name) for name in GAMES]
    screen.heading(screen.words("terminal.lobby.title"))
    show_games(screen, numbered=True)
    if saved := offer_save and last_unfinished():
        with suppress(KolodaError):
            offer = screen.words("terminal.lobby.resume", game=rules(saved[1]))
            choices.append(saved[0])
            number = screen.text(f"{len(choices)}) ", "bold cyan")
            screen.line(number + screen.text(offer, "default"), indent=2)
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    screen.line()
    while True:
        screen.say("terminal.lobby.ask", "bold green", most=len(choices))
        try:
            line = screen.ask()
            if read_command(line) == Command("quit"):
                return None
            if line in numbered:
                return numbered[line]
            if line and not line.isdecimal():
                return rules(line)
        except EOFError:
            return None
        except KolodaError as error:
            screen.refuse(error)


def choose_rule_set(screen: Screen, game: Rules) -> RuleSet | None:
    """One of the game's named sets of rules, or None to leave."""
    numbered = {str(number): named for number, named in enumerate(game.rule_sets, 1)}
    screen.heading(game.title(screen.lang))
    show_rule_sets(screen, game, numbered=True)
    screen.line()
    while True:
        screen.say("terminal.lobby.rules", "bold green", most=len(numbered))
        try:
            line = screen.ask() or "1"
            if read_command(line) == Command("quit"):
                return None
            if line in numbered:
                return numbered[line]
            if not line.isdecimal():
                return game.rule_set(line)
        except EOFError:
            return None
        except KolodaError as error:
            screen.refuse(error)
