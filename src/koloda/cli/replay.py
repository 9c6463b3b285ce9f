"""`koloda replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from koloda.cli.common import Json, Lang, announce_compiling, print_json


def command(
    file: Annotated[str, typer.Argument(help="cli.replay.file")],
    seat: Annotated[int | None, typer.Option(metavar="N", help="cli.replay.seat")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.records import LARGEST_RECORD, load
    from koloda.terminal import replay
    from koloda.terminal.screen import Screen

    announce_compiling()
    game = load(sys.stdin.buffer.read(LARGEST_RECORD + 1) if file == "-" else Path(file))
    if as_json:
        print_json(replay.report(game, seat))
    else:
        replay.show(Screen(lang), game, seat)
