"""koloda players, and what the owner's other commands share with it"""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from koloda.cli.common import Json, Lang, print_json
from koloda.locales import say
from koloda.terminal.console.charset import printable

if TYPE_CHECKING:
    from koloda.server.db.club.moderation import Player

Db = Annotated[str | None, typer.Option("--db", help="cli.players.db", envvar="KOLODA_DB")]
Id = Annotated[str, typer.Argument(metavar="ID", help="cli.players.id")]


def _line(player: "Player", lang: str) -> str:
    """The names come last, so that none can pass for a mark."""
    marks = [say(f"owner.{mark}", lang) for mark in ("banned", "name_locked") if player.get(mark)]
    names = [name for name in (player["name"], *player["at_tables"]) if name]
    shown = ", ".join(say("owner.name", lang, name=name) for name in names)
    words = [
        player["player"],
        *(f"[{mark}]" for mark in marks),
        shown or say("owner.no_name", lang),
    ]
    return printable("  ".join(words))


def change(db: str | None, player: str, as_json: bool, lang: str, **changes: Any) -> None:
    from msgspec.structs import replace

    from koloda.server.db.club import moderation

    with moderation.opened(db) as engine:
        changed = moderation.change(engine, player, lambda old: replace(old, **changes))
    if as_json:
        print_json(changed)
    else:
        print(_line(changed, lang))


def command(
    text: Annotated[str, typer.Argument(help="cli.players.text")] = "",
    banned: Annotated[bool, typer.Option("--banned", help="cli.players.banned")] = False,
    db: Db = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.server.db.club import moderation

    with moderation.opened(db) as engine:
        found = moderation.find(engine, text.strip(), banned)
    shown, more = found[: moderation.MOST_FOUND], len(found) > moderation.MOST_FOUND
    if as_json:
        print_json({"players": shown, "more": more})
        return
    for player in shown:
        print(_line(player, lang))
    if more or not found:
        print(say("owner.more" if more else "owner.nobody", lang, most=moderation.MOST_FOUND))
