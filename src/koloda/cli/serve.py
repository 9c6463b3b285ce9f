"""koloda serve"""

from typing import Annotated, Any

import typer

from koloda.cli import manual
from koloda.cli.common import Lang, language
from koloda.errors import whole_number
from koloda.locales import say


class Command(manual.Command):
    def more_help(self, context: Any) -> list[manual.Section]:
        rows = [(param.envvar, param.opts[0]) for param in self.params if param.envvar]
        return [(say("cli.serve.variables", language()), [(str(a), b) for a, b in rows])]


def _setting(name: str, metavar: str, key: str | None = None) -> Any:
    """A flag that the environment can give too."""
    flag, variable = f"--{name.replace('_', '-')}", f"KOLODA_{name.upper()}"
    return typer.Option(flag, envvar=variable, metavar=metavar, help=f"cli.serve.{key or name}")


def command(
    host: Annotated[str, _setting("host", "HOST")] = "127.0.0.1",
    port: Annotated[int | None, _setting("port", "PORT")] = None,
    db: Annotated[str | None, _setting("db", "DB", "db_url")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="cli.serve.lan")] = False,
    no_lan: Annotated[bool, typer.Option("--no-lan", help="cli.serve.no_lan")] = False,
    browse: Annotated[bool, typer.Option("--open", help="cli.serve.open")] = False,
    keep_days: Annotated[int | None, _setting("keep_days", "N")] = None,
    keep_records_days: Annotated[int | None, _setting("keep_records_days", "N")] = None,
    proxy: Annotated[str, _setting("proxy", "ADDRESSES")] = "",
    prefix: Annotated[str, _setting("prefix", "PATH")] = "",
    limits: Annotated[str, _setting("limits", "NAME=N,...")] = "",
    monitor: Annotated[str, _setting("monitor", "ADDRESSES")] = "",
    log: Annotated[str, _setting("log", "LEVEL")] = "warning",
    site: Annotated[str, _setting("site", "DIR")] = "",
    bots: Annotated[str, _setting("bots", "MODULE:CLASS,...")] = "",
    lang: Lang = "",
) -> None:
    if port is not None:
        whole_number("--port", port, 0, 65535)

    from koloda.server.settings import Settings

    settings = Settings.read(
        proxy=proxy,
        prefix=prefix,
        monitor=monitor,
        limits=limits,
        log=log,
        site=site,
        bots=bots,
        lang=lang,
        keep_days=keep_days,
        keep_records_days=keep_records_days,
    )

    from koloda.server.serving import serve

    serve(host, port, db, False if no_lan else lan or None, browse, lang, settings)
