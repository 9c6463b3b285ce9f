"""koloda ban"""

from koloda.cli.common import Json, Lang
from koloda.cli.players import Db, Id, change


def command(player: Id, db: Db = None, as_json: Json = False, lang: Lang = "") -> None:
    change(db, player, as_json, lang, banned=True)
