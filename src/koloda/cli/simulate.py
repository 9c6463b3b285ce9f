"""`koloda simulate`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from koloda.cli import house_rules
from koloda.cli.common import INTERRUPTED, Json, Lang, listed, print_json, tell
from koloda.cli.lab import Dask, executor_at, prints_to_stderr
from koloda.errors import KolodaError, quoted, suggestion
from koloda.games import rules
from koloda.locales import Phrase

if TYPE_CHECKING:
    from koloda.lab.sweeps import Sweep

Command = house_rules.GameCommand
_BY = ("seat", "trumps", "length")


def command(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="cli.game")],
    games: Annotated[int, typer.Option(metavar="N", help="cli.simulate.games")] = 100_000,
    players: Annotated[int | None, typer.Option(metavar="N", help="cli.seats")] = None,
    bots: Annotated[str | None, typer.Option(metavar="LEVEL,...", help="cli.simulate.bots")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="cli.simulate.seed")] = None,
    sweep: Annotated[
        list[str] | None, typer.Option(metavar="NAME[=A,B]", help="cli.simulate.sweep")
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="|".join(_BY), help="cli.simulate.by")] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="cli.simulate.workers")] = None,
    dask: Dask = None,
    plot: Annotated[str | None, typer.Option(metavar="FILE", help="cli.simulate.plot")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="cli.simulate.csv")] = False,
    as_json: Json = False,
    lang: Lang = "",
) -> int:
    chosen = rules(game)
    over = _swept(sweep or [])
    fixed = house_rules.given(context, chosen, over)
    levels = [] if bots is None else listed(bots)
    if not over:
        if players is None:
            players = house_rules.table_size(chosen, len(levels), fixed)
        chosen.check(players, **fixed)
    fixed |= {"players": players, "bots": levels if len(levels) > 1 else bots}
    if as_csv and as_json:
        raise KolodaError("lab.error.csv_and_json")
    if by is not None and by not in _BY:
        raise KolodaError(
            "lab.error.value", name="--by", value=quoted(by), hint=suggestion(by, _BY)
        )
    panels = [by] if by else ["seat", "length"]

    from koloda.lab import sweeps
    from koloda.lab.counting import has_trumps
    from koloda.terminal.console.progress import progress_bar

    if by == "trumps" and not has_trumps(chosen):
        raise KolodaError("lab.error.no_trumps", game=chosen)
    if plot is not None:
        from koloda.terminal.reports import plots

        picture = plots.check_file(plot)
    with (
        executor_at(dask) as executor,
        prints_to_stderr(),
        progress_bar(chosen.title(lang)) as progress,
    ):
        try:
            found = sweeps.sweep(
                chosen.name,
                over,
                games,
                seed=seed,
                workers=workers,
                executor=executor,
                progress=progress,
                **fixed,
            )
        except sweeps.Interrupted as stop:
            found = stop.sweep
    for values, reason in found.left_out:
        table = [f"{name}={str(value).lower()}" for name, value in values.items()]
        tell(Phrase("lab.left_out", values=table, reason=reason))
    if found.runs:
        _report(found, panels, as_csv, as_json, lang)
        if plot is not None:
            plots.plot(found, panels, lang).savefig(picture)
    return 0 if found.finished else INTERRUPTED


def _swept(flags: list[str]) -> dict[str, list[object] | None]:
    """From `--sweep transfer` and `--sweep players=2,4`."""
    over: dict[str, list[object] | None] = {}
    for flag in flags:
        typed, equals, values = flag.partition("=")
        if (name := typed.strip(" -")) in over:
            raise KolodaError("lab.error.swept_twice", name=name)
        words = [word for word in listed(values) if word]
        numbers = [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
        over[name] = list(numbers) if equals else None
    return over


def _report(found: "Sweep", panels: list[str], as_csv: bool, as_json: bool, lang: str) -> None:
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.reports.csv_rows import write_csv
    from koloda.terminal.reports.simulation import Report

    if as_json:
        print_json((found if found.swept else found.runs[0]).to_dict())
    elif as_csv:
        write_csv(found.runs, panels[0], sys.stdout)
    else:
        Report(Screen(lang), found).show(panels)
