"""koloda serve"""

from typing import Annotated

import typer

from koloda.cli.common import Lang
from koloda.errors import whole_number


def command(
    host: Annotated[str, typer.Option("--host", help="cli.serve.host")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option("--port", help="cli.serve.port")] = None,
    db: Annotated[str | None, typer.Option("--db", help="cli.serve.db")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="cli.serve.lan")] = False,
    browse: Annotated[bool, typer.Option("--open", help="cli.serve.open")] = False,
    lang: Lang = "",
) -> None:
    if port is not None:
        whole_number("--port", port, 0, 65535)

    from koloda.server.serving import serve

    serve(host, port, db, lan, browse, lang)
