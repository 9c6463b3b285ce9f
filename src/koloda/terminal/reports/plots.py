"""Simulations as a picture. It needs no display, and leaves pyplot's state alone."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from koloda.errors import KolodaError, quoted
from koloda.games import rules
from koloda.lab.extras import extra
from koloda.lab.stats import Outcomes, Stats
from koloda.lab.sweeps import Sweep
from koloda.locales import say
from koloda.terminal.reports import labels
from koloda.terminal.reports.histograms import bins_for
from koloda.terminal.reports.numbers import number

with extra("plot"):
    from matplotlib import colormaps
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, MaxNLocator

FORMATS = (".png", ".svg", ".pdf")
# Okabe and Ito's, which the colour-blind can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
_MOST_BINS = 60
_FEWEST_GAMES = 30  # a point from fewer has an interval that fills the picture


class Picture(Figure):
    """A notebook shows it, whether or not pyplot has been set up."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


def check_file(name: str) -> Path:
    """Before the run, which may be long."""
    path = Path(name)
    if path.suffix.lower() not in FORMATS:
        raise KolodaError("lab.error.plot_format", file=quoted(name), formats=FORMATS)
    if not path.parent.is_dir() or path.is_dir():
        raise KolodaError("lab.error.plot_folder", file=quoted(name))
    return path


def plot(found: Sweep, panels: Sequence[str], lang: str) -> Picture:
    """A panel for each of "seat", "trumps" and "length" that is named, and a line for each run."""
    figure = Picture(figsize=(3.6 + 3.4 * len(panels), 4), dpi=110, layout="constrained")
    count = len(found.runs)
    many = colormaps["viridis"].resampled(count + 1)
    colours = COLOURS if count <= len(COLOURS) else [many(n) for n in range(count)]
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        _PANELS[panel](axes, found, colours, lang)
        axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: percent(y, lang)))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e5e5e5")
        axes.set_axisbelow(True)
    first = found.runs[0]
    bots = [] if "bots" in found.swept or not rules(first.game).skill else first.bots
    about = [labels.title(found, lang), labels.house_rules(found, lang)]
    about += [", ".join(bots if len(set(bots)) > 1 else bots[:1])]
    figure.suptitle(" · ".join(filter(None, about)), x=0.01, ha="left", weight="bold", wrap=True)
    games = number(first.games, lang)
    note = say("lab.plot.note", lang, games=games, seed=first.seed)
    figure.supxlabel(note, x=0.01, ha="left", size="small", color="#666666")
    if found.swept:
        lines = [figure.axes[0].plot([], [], color=colour)[0] for colour in colours[:count]]
        figure.legend(
            lines,
            [_legend(found, run, lang) for run in found.runs],
            title=",\n".join(labels.headings(found, lang)),
            loc="outside right center",
            frameon=False,
            ncols=1 + count // 15,
            alignment="left",
        )
    return figure


def _legend(found: Sweep, run: Stats, lang: str) -> str:
    label = ", ".join(labels.of_run(found, run, lang))
    if run.stalled < run.games / 1000:
        return label
    stalled = number(100 * run.stalled / run.games, lang, 1)
    return f"{label}\n{say('lab.plot.stalled', lang, percent=stalled)}"


def percent(share: float, lang: str) -> str:
    return f"{100 * share:g}%".replace(".", "," if lang == "ru" else ".")


def _losses(axes: Axes, points: Sequence[tuple[float, Outcomes]], **style: Any) -> None:
    shares = [outcomes.share("losses") for _, outcomes in points]
    below, above = [s.value - s.low for s in shares], [s.high - s.value for s in shares]
    places, values = [place for place, _ in points], [share.value for share in shares]
    axes.errorbar(places, values, [below, above], **{"marker": "o", "capsize": 3, **style})


def _seats(axes: Axes, found: Sweep, colours: Sequence[Any], lang: str) -> None:
    seats = max(run.players for run in found.runs)
    step = 1 + seats // 9
    apart = seats - 1 + 1.3 * step  # where the first to move stands
    for n, (run, colour) in enumerate(zip(found.runs, colours, strict=False)):
        nudge = (n - (len(found.runs) - 1) / 2) * min(0.06, 0.4 / len(found.runs))
        points = [(seat + nudge, outcomes) for seat, outcomes in enumerate(run.by_seat)]
        _losses(axes, points, color=colour, markersize=4, linewidth=1.2)
        _losses(axes, [points[run.dealer]], color=colour, markersize=9, markerfacecolor="none")
        if run.first_mover.games:
            _losses(axes, [(apart + nudge, run.first_mover)], color=colour, markersize=4)
    ticks = range(0, seats, step)
    first = say("lab.first_mover", lang).replace(" ", "\n", 1)
    axes.set_xticks([*ticks, apart], [*map(str, ticks), first])
    axes.set(xlabel=say("lab.plot.seat", lang), ylabel=say("lab.plot.lost", lang))
    axes.set_xlim(-0.5, apart + 0.6 * step)


def _trumps(axes: Axes, found: Sweep, colours: Sequence[Any], lang: str) -> None:
    for run, colour in zip(found.runs, colours, strict=False):
        least = min(_FEWEST_GAMES, max(outcomes.games for outcomes in run.by_trumps))
        points = [point for point in enumerate(run.by_trumps) if point[1].games >= least]
        _losses(axes, points, color=colour, markersize=4)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=say("lab.trumps", lang), ylabel=say("lab.plot.lost", lang))
    axes.set_ylim(bottom=0)


def _lengths(axes: Axes, found: Sweep, colours: Sequence[Any], lang: str) -> None:
    axes.set_xlabel(say(f"terminal.stats.{rules(found.runs[0].game).round_name}", lang))
    if not (bins := bins_for([run.lengths for run in found.runs], _MOST_BINS)):
        return
    starts = bins.starts[: len(bins.starts) - bins.open_ended]
    edges = [start - 0.5 for start in (*starts, starts.stop)]
    for run, colour in zip(found.runs, colours, strict=False):
        shares = bins.shares(run.lengths)[: len(starts)]
        axes.stairs(shares, edges, color=colour, linewidth=1.5)
        axes.stairs(shares, edges, color=colour, fill=True, alpha=0.25 / len(found.runs))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    key = "lab.plot.ended" if starts.step == 1 else "lab.plot.ended.wide"
    axes.set_ylabel(say(key, lang, width=starts.step))


_PANELS = {"seat": _seats, "trumps": _trumps, "length": _lengths}
