"""A simulation's progress and its totals."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from koloda.games import rules
from koloda.terminal.board import house_rules
from koloda.terminal.screen import Screen

if TYPE_CHECKING:
    from koloda.lab.simulation import Stats

_Z95 = 1.96


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None] | None]:
    """On standard error, if a person is watching it. It appears once compiling is over."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
    task = bar.add_task(title, total=total)
    with ExitStack() as stack:

        def advance(done: int) -> None:
            bar.update(task, completed=done)
            if not bar.live.is_started:
                stack.enter_context(bar)

        yield advance


def _number(value: float, lang: str, decimals: int = 0) -> str:
    text = f"{value:,.{decimals}f}"
    return text.replace(",", " ").replace(".", ",") if lang == "ru" else text


def show_stats(screen: Screen, stats: "Stats") -> None:
    game, lang = rules(stats.game), screen.lang

    def share(count: int) -> str:
        return f"{_number(100 * count / stats.games, lang, 2)}%"

    def fact(key: str, value: str) -> tuple[str, str]:
        return screen.words(f"terminal.stats.{key}"), value

    screen.heading(screen.words("terminal.stats.title", game=game, count=stats.players))
    if chosen := house_rules(game, stats.players, stats.options, lang):
        screen.line(chosen, indent=2)
    columns = [screen.words(f"terminal.stats.{key}") for key in ("seat", "bot", "wins", "losses")]
    dealer = screen.words("terminal.stats.dealer")
    seats = [
        [
            str(seat),
            level,
            share(stats.wins[seat]),
            share(stats.losses[seat]),
            dealer * (seat == stats.dealer),
        ]
        for seat, level in enumerate(stats.bots)
    ]
    screen.line()
    screen.grid([[screen.text(cell, "dim") for cell in (*columns, "")], *seats], right=(0, 2, 3))
    margin = _number(100 * _Z95 * math.sqrt(0.25 / stats.games), lang, 2)
    screen.line(screen.words("terminal.stats.margin", margin=margin), "dim", indent=2)
    screen.line()
    facts = [
        fact("games", _number(stats.games, lang)),
        fact("draws", share(stats.draws)),
        *[fact("stalled", share(stats.stalled))] * bool(stats.stalled),
        fact("moves", _number(stats.moves / stats.games, lang, 1)),
        fact(game.round_name, _number(stats.rounds / stats.games, lang, 1)),
        fact("seconds", _number(stats.seconds, lang, 2)),
        fact("speed", _number(stats.moves / max(stats.seconds, 1e-9), lang)),
        fact("seed", str(stats.seed)),
    ]
    screen.grid(facts, right=(1,))
