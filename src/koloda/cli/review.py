"""`koloda review`."""

from typing import Annotated

import typer

from koloda.cli.common import Json, Lang, announce_compiling, print_json, read_record
from koloda.errors import whole_number


def command(
    file: Annotated[str, typer.Argument(help="cli.review.file")],
    seat: Annotated[int | None, typer.Option(metavar="N", help="cli.review.seat")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    from koloda.coach.reviewing import review
    from koloda.locales import say
    from koloda.terminal.console.progress import progress_bar
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.reports.review import show_review

    announce_compiling()
    game = read_record(file)
    seats = range(game.players)
    if seat is not None:
        seats = range(whole_number("--seat", seat, 0, game.players - 1), seat + 1)
    with progress_bar(say("review.working", lang)) as progress:
        found = review(game, progress=progress)
    if as_json:
        report = found.to_dict(lang)
        notes = [note for note in report["notes"] if note["seat"] in seats]
        print_json({"notes": notes, "seats": [report["seats"][seat] for seat in seats]})
    else:
        show_review(Screen(lang), game, [found.seats[seat] for seat in seats])
