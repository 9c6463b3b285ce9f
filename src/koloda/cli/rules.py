"""`koloda rules`."""

from typing import Annotated

import typer

from koloda import rulebook
from koloda.cli.common import Json, Lang, print_json
from koloda.games import GAMES


def command(
    game: Annotated[str | None, typer.Argument(help="cli.rules.game")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    if as_json:
        pages = [rulebook.page(name, lang) for name in (GAMES if game is None else [game])]
        print_json(pages if game is None else pages[0])
        return
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.render.rule_page import show_games, show_rules

    screen = Screen(lang)
    if game is None:
        show_games(screen)
        screen.line()
        screen.say("terminal.rules.which", style="dim")
    else:
        show_rules(screen, game)
