"""`koloda play`."""

import gc
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from koloda.cli import house_rules
from koloda.cli.common import INTERRUPTED, Lang, announce_compiling, listed
from koloda.errors import KolodaError, whole_number
from koloda.games import rules
from koloda.locales import Phrase

Command = house_rules.GameCommand
_MOST_DEALS = 10**6


def command(
    context: typer.Context,
    game: Annotated[str | None, typer.Argument(help="cli.play.game")] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="cli.seats")] = None,
    humans: Annotated[int | None, typer.Option(metavar="N", help="cli.play.humans")] = None,
    names: Annotated[str | None, typer.Option(metavar="NAME,...", help="cli.play.names")] = None,
    bots: Annotated[str | None, typer.Option(metavar="LEVEL,...", help="cli.play.bots")] = None,
    deals: Annotated[int | None, typer.Option(metavar="N", help="cli.play.deals")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="cli.play.seed")] = None,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="cli.play.resume")] = None,
    lang: Lang = "",
) -> int:
    gc.set_threshold(50_000)  # importing Numba makes many objects, and no garbage
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.local.game_menu import choose_game, choose_rule_set

    screen = Screen(lang)
    settings = (players, humans, names, bots if resume is None else None, seed)
    new_table = house_rules.any_given(context) or any(value is not None for value in settings)
    if deals is not None:
        whole_number("--deals", deals, 1, _MOST_DEALS)
    if resume is not None and new_table:
        raise KolodaError("cli.error.resume")
    if game is not None and game.casefold().endswith(".toml"):
        raise KolodaError("cli.error.play_file")
    named = None if game is None else rules(game)
    chosen = named if resume is None else Path(resume)
    chosen = chosen or choose_game(screen, offer_save=not new_table)
    if chosen is None:
        return 0

    from koloda.terminal.local.loop import LocalPlay
    from koloda.terminal.local.seats import arrange_seats
    from koloda.terminal.local.series import LocalSeries
    from koloda.terminal.reports.after_game import review_game

    announce_compiling()
    if isinstance(chosen, Path):
        series = LocalSeries.resume(chosen, [] if bots is None else listed(bots))
        if named not in (None, series.game.rules):
            raise KolodaError("cli.error.other_game", saved=series.game.rules, named=named)
    else:
        options = house_rules.given(context, chosen)
        # Lines that are piped in were written for the menu of games alone.
        if not named and chosen.rule_sets and screen.typed and not house_rules.any_given(context):
            if (rule_set := choose_rule_set(screen, chosen)) is None:
                return 0
            options = dict(rule_set.options)
        called = [] if names is None else listed(names)
        levels = ["casual"] if bots is None else listed(bots)
        people = max(1, len(called)) if humans is None else humans
        if players is None:
            wanted = max(len(called), people + (0 if bots is None else len(levels)))
            players = house_rules.table_size(chosen, wanted, options)
        chosen.check(players, **options)
        seats = arrange_seats(players, people, called, levels)
        series = LocalSeries.begin(chosen, seats, seed, options)
    resumed = chosen if isinstance(chosen, Path) else None
    series.report = lambda message: screen.line(message.say(lang), "yellow", indent=2)
    if series.absent:
        series.report(Phrase("bot.absent", bots=",".join(series.absent)))
    with closing(series):
        return 0 if LocalPlay(screen, series, resumed, review_game).run(deals) else INTERRUPTED
