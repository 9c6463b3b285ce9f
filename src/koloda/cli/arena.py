"""`koloda arena`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from koloda.cli import house_rules
from koloda.cli.common import INTERRUPTED, Json, Lang, print_json, tell
from koloda.cli.lab import Dask, executor_at, prints_to_stderr
from koloda.games import rules
from koloda.locales import Phrase

if TYPE_CHECKING:
    from koloda.lab.arena import Standings

Command = house_rules.GameCommand


def command(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="cli.game")],
    bots: Annotated[list[str], typer.Argument(metavar="BOT BOT...", help="cli.arena.bots")],
    deals: Annotated[int, typer.Option(metavar="N", help="cli.arena.deals")] = 200,
    players: Annotated[int | None, typer.Option(metavar="N", help="cli.seats")] = None,
    alone: Annotated[bool, typer.Option("--alone", help="cli.arena.alone")] = False,
    gauntlet: Annotated[bool, typer.Option("--gauntlet", help="cli.arena.gauntlet")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="cli.arena.seed")] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="cli.arena.workers")] = None,
    dask: Dask = None,
    forfeits: Annotated[str, typer.Option(metavar="DIR", help="cli.arena.forfeits")] = "forfeits",
    as_json: Json = False,
    lang: Lang = "",
) -> int:
    chosen = rules(game)
    options = house_rules.given(context, chosen)
    if players is None:
        players = house_rules.table_size(chosen, 0, options)
    chosen.check(players, **options)

    from koloda.lab.arena import Interrupted, arena
    from koloda.terminal.console.progress import progress_bar
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.reports.standings import show_standings

    try:
        with (
            executor_at(dask) as executor,
            prints_to_stderr(),
            progress_bar(chosen.title(lang)) as progress,
        ):
            standings = arena(
                chosen.name,
                bots,
                deals,
                players,
                alone=alone,
                gauntlet=gauntlet,
                seed=seed,
                workers=workers,
                executor=executor,
                progress=progress,
                **options,
            )
    except Interrupted as stop:
        standings = stop.standings
    files = _save_forfeits(standings, Path(forfeits))
    if as_json:
        report = standings.to_dict()
        for forfeit, file in zip(report["forfeits"], files, strict=True):
            forfeit["file"] = file
        print_json(report)
    elif standings.games:
        show_standings(Screen(lang), standings, files)
    return 0 if standings.finished else INTERRUPTED


def _save_forfeits(standings: "Standings", folder: Path) -> list[str | None]:
    """A folder that cannot be written to must not cost the run its report."""
    files: list[str | None] = [None] * len(standings.forfeits)
    try:
        for at, forfeit in enumerate(standings.forfeits):
            bot = re.sub(r"\W+", "-", forfeit.bot.rpartition(":")[2])[:40]
            path = folder / f"{standings.game}-{standings.seed}-{at + 1}-{bot}.toml"
            folder.mkdir(parents=True, exist_ok=True)
            path.write_text(forfeit.record, encoding="utf-8")
            files[at] = str(path)
    except OSError as error:
        tell(Phrase("arena.not_saved", why=error))
    return files
