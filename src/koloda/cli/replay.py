"""`koloda replay`."""

from typing import Annotated

import typer

from koloda.cli.common import Json, Lang, announce_compiling, print_json, read_record


def command(
    file: Annotated[str, typer.Argument(help="cli.replay.file")],
    seat: Annotated[int | None, typer.Option(metavar="N", help="cli.replay.seat")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.reports import replay

    announce_compiling()
    game = read_record(file)
    if as_json:
        print_json(replay.report(game, seat))
    else:
        replay.show(Screen(lang), game, seat)
