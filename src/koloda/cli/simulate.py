"""`koloda simulate`."""

from typing import Annotated

import typer

from koloda.cli import house_rules
from koloda.cli.common import Json, Lang, announce_compiling, listed, print_json
from koloda.games import rules

Command = house_rules.GameCommand


def command(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="cli.game")],
    games: Annotated[int, typer.Option(metavar="N", help="cli.simulate.games")] = 100_000,
    players: Annotated[int | None, typer.Option(metavar="N", help="cli.players")] = None,
    bots: Annotated[str, typer.Option(metavar="LEVEL,...", help="cli.simulate.bots")] = "random",
    seed: Annotated[int | None, typer.Option(metavar="N", help="cli.simulate.seed")] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="cli.simulate.workers")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    chosen = rules(game)
    options = house_rules.given(context, chosen)
    levels = listed(bots)
    if players is None:
        players = house_rules.table_size(chosen, len(levels), options)
    chosen.check(players, **options)

    from koloda.lab.simulation import simulate
    from koloda.terminal.figures import progress_bar, show_stats
    from koloda.terminal.screen import Screen

    announce_compiling()
    with progress_bar(chosen.title(lang), games) as progress:
        stats = simulate(
            chosen.name,
            games,
            players,
            bots=levels if len(levels) > 1 else levels[0],
            seed=seed,
            workers=workers,
            progress=progress,
            **options,
        )
    if as_json:
        print_json(stats.to_dict())
    else:
        show_stats(Screen(lang), stats)
