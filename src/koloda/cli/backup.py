"""koloda backup"""

from pathlib import Path
from typing import Annotated

import typer

from koloda.cli.common import Json, Lang, print_json
from koloda.locales import say
from koloda.terminal.console.charset import printable


def command(
    file: Annotated[Path, typer.Argument(help="cli.backup.file")],
    db: Annotated[
        str | None, typer.Option("--db", help="cli.backup.db", envvar="KOLODA_DB")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="cli.backup.force")] = False,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.server.db.backup import back_up

    report = back_up(db, file, force)
    if as_json:
        print_json(report)
    else:
        print(printable(say("store.backup.done", lang, **report)))
