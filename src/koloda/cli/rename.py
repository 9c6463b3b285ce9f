"""koloda rename"""

from typing import Annotated

import typer

from koloda.cli.common import Json, Lang
from koloda.cli.players import Db, Id, change
from koloda.errors import KolodaError


def command(
    player: Id,
    name: Annotated[str, typer.Argument(help="cli.rename.name")] = "",
    unlock: Annotated[bool, typer.Option("--unlock", help="cli.rename.unlock")] = False,
    db: Db = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.table.protocol.fields import Name

    tidy = str(Name(name))
    if not tidy and (name or not unlock):
        raise KolodaError("owner.needs_name")
    change(db, player, as_json, lang, name_locked=not unlock, **{"name": tidy} if tidy else {})
