"""Reports as Matplotlib's figures."""

from typing import Any

from koloda.coach.report import Review
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.lab.arena.standings import Standings
from koloda.lab.stats import Stats
from koloda.lab.sweeps import Sweep
from koloda.locales import say
from koloda.notebook.choices import as_sweep, read_by, read_panel
from koloda.terminal.reports.plots import COLOURS, Picture, percent, plot


def figure(report: Stats | Sweep | Standings | Review, by: object, lang: str) -> Picture:
    if isinstance(report, Standings):
        read_by(by, ("bot",))
        return _ratings(report, lang)
    if isinstance(report, Review):
        read_by(by, ("move",))
        return _chances(report, lang)
    found = as_sweep(report)
    if not any(run.games for run in found.runs):
        raise KolodaError("lab.error.nothing_to_plot")
    return plot(found, ["seat", "length"] if by is None else [read_panel(found, by)], lang)


def _axes(height: float, grid: str) -> tuple[Picture, Any]:
    picture = Picture(figsize=(7, height), dpi=110, layout="constrained")
    axes = picture.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis=grid, color="#e5e5e5")  # type: ignore[arg-type]
    axes.set_axisbelow(True)
    return picture, axes


def _ratings(standings: Standings, lang: str) -> Picture:
    ranked = sorted(standings.bots, key=lambda bot: bot.rating.value)
    picture, axes = _axes(1.4 + 0.4 * len(ranked), "x")
    ratings, places = [bot.rating for bot in ranked], range(len(ranked))
    margins = [[r.value - r.low for r in ratings], [r.high - r.value for r in ratings]]
    axes.errorbar(
        [r.value for r in ratings], places, xerr=margins, fmt="o", capsize=3, c=COLOURS[0]
    )
    axes.set_yticks(places, [bot.name for bot in ranked], parse_math=False)
    axes.set(xlabel=say("lab.plot.rating", lang), ylim=(-0.6, len(ranked) - 0.4))
    title = say("terminal.stats.title", lang, game=rules(standings.game), count=standings.players)
    axes.set_title(title, loc="left", weight="bold")
    return picture


def _chances(review: Review, lang: str) -> Picture:
    judged = [report for report in review.seats if report.seen]
    if not judged:
        raise KolodaError("lab.error.nothing_to_plot")
    picture, axes = _axes(3.6, "y")
    for report in judged:
        colour = COLOURS[report.seat % len(COLOURS)]
        axes.plot(report.graph, c=colour, label=say("seat", lang, seat=report.seat))
        numbers = [note.number for note in report.worst]
        axes.plot(numbers, [report.graph[number] for number in numbers], "o", c=colour)
    axes.yaxis.set_major_formatter(lambda share, _: percent(share, lang))
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.set(xlabel=say("lab.plot.move", lang), ylabel=say("lab.plot.chances", lang))
    axes.set_ylim(-0.03, 1.03)
    picture.legend(loc="outside right center", frameon=False)
    return picture
