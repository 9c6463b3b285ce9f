"""koloda verify"""

from pathlib import Path
from typing import Annotated

import typer

import koloda
from koloda.cli.common import Json, Lang, announce_compiling, print_json
from koloda.locales import Phrase, say

NOT_FAIR = 1


def command(
    file: Annotated[Path, typer.Argument(help="cli.verify.file")],
    as_json: Json = False,
    lang: Lang = "",
) -> int:
    from koloda.table import fair

    announce_compiling()
    game = koloda.load(file)
    checks, proof = fair.check(game), game.notes[fair.NOTE]
    holds = all(checks.values())
    contributors = [seat for seat, value in enumerate(proof["contributions"]) if value]
    redealt = any(event.kind == "redeal" for event in game.events())
    if as_json:
        found = {"fair": holds, "checks": checks, "commitment": proof["commitment"]}
        print_json(found | {"game": game.name, "contributors": contributors, "redealt": redealt})
    else:
        names = [Phrase("seat", seat=seat) for seat in contributors]
        print(say("table.verify.shown", lang, commitment=proof["commitment"]))
        print(say(f"table.verify.{'contributors' if names else 'nobody'}", lang, names=names))
        for name, held in checks.items():
            check = Phrase(f"table.verify.{name}")
            print(say(f"table.verify.{'yes' if held else 'no'}", lang, check=check))
        if holds and redealt:
            print(say("table.verify.redealt", lang))
        print(say(f"table.verify.{'fair' if holds else 'unfair'}", lang))
    return 0 if holds else NOT_FAIR
