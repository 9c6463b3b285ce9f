"""koloda site"""

from pathlib import Path
from typing import Annotated

import typer

from koloda.cli.common import Lang, tell
from koloda.locales import say
from koloda.terminal.console.charset import printable


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="cli.site.folder")],
    server: Annotated[
        str | None, typer.Option("--server", metavar="URL", help="cli.site.server")
    ] = None,
    lang: Lang = "",
) -> None:
    from koloda.offline.building.site import build_site

    built = build_site(folder, server, tell)
    size = round(built.size / 1e6)
    print(printable(say("site.done", lang, folder=folder, build=built.build[:7], size=size)))
