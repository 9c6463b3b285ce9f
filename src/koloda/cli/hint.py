"""`koloda hint`."""

from typing import Annotated

import typer

from koloda.cli.common import Json, Lang, announce_compiling, print_json, read_record
from koloda.errors import KolodaError


def command(
    file: Annotated[str, typer.Argument(help="cli.hint.file")],
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.coach.hints import hint
    from koloda.engine.interface import game_after
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.render.advice import show_advice
    from koloda.terminal.render.hand import show_hand
    from koloda.terminal.render.table import show_table
    from koloda.terminal.reports.replay import names_in

    announce_compiling()
    game = read_record(file)
    turn = game.turn
    if turn is not None and all(None in at.hands[turn] for at in (game, game_after(game, 0))):
        raise KolodaError("error.unseen.others_move", seat=turn)
    view = game.view(turn)
    advice = hint(view)
    if as_json:
        print_json({"seat": view.seat} | advice.to_dict(lang))
        return
    screen = Screen(lang)
    screen.heading(game.rules.title(lang))
    show_table(screen, view, names_in(game, screen, view.seat), [()] * game.players)
    show_hand(screen, view, choosing=False)
    screen.line()
    show_advice(screen, advice)
