"""What simulations found, as tables and histograms."""

from collections.abc import Callable, Sequence

from rich.text import Text

from koloda.games import rules
from koloda.lab.intervals import Estimate
from koloda.lab.stats import QUANTILES, Outcomes, Stats
from koloda.lab.sweeps import Sweep
from koloda.terminal.console.screen import Screen
from koloda.terminal.reports import labels
from koloda.terminal.reports.histograms import bins_for
from koloda.terminal.reports.numbers import number

_BARS, _SPARKS = 16, 24
_EIGHTHS, _HEIGHTS, _PLAIN_HEIGHTS = " ▏▎▍▌▋▊▉█", " ▁▂▃▄▅▆▇█", " ..--==##"
Cells = list[str | Text]


class Report:
    """A single run is a sweep over nothing."""

    def __init__(self, screen: Screen, found: Sweep) -> None:
        self.screen, self.found, self.lang = screen, found, screen.lang
        self.rounds = f"terminal.stats.{rules(found.runs[0].game).round_name}"

    def show(self, panels: Sequence[str]) -> None:
        screen, found = self.screen, self.found
        screen.heading(labels.title(found, self.lang))
        if chosen := labels.house_rules(found, self.lang):
            screen.line(chosen, indent=2)
        if not found.finished:
            screen.line(screen.words("lab.interrupted"), "yellow", indent=2)
        if "seat" in panels:
            self._outcomes(self._seats, "terminal.stats.seat", "terminal.stats.bot")
        if "trumps" in panels:
            self._outcomes(self._trumps, "lab.trumps", "terminal.stats.games")
        if found.swept:
            self._endings()
        if "length" in panels:
            screen.line()
            (self._sparklines if found.swept else self._histogram)()
        screen.line()
        screen.grid(self._facts(), right=(1,))
        screen.line()
        screen.line(screen.words("lab.intervals"), "dim", indent=2)
        if any(run.stalled for run in found.runs) and ("length" in panels or not found.swept):
            screen.line(screen.words("lab.without_stalled"), "dim", indent=2)

    def _table(
        self, keys: Sequence[str | Text], rows: Sequence[list[Cells]], left: Sequence[int]
    ) -> None:
        """Each run's rows, after its values of what was swept."""
        screen, found, swept = self.screen, self.found, len(self.found.swept)
        head: Cells = [screen.text(name, "dim") for name in labels.headings(found, self.lang)]
        head += [
            screen.text(screen.words(k), "dim") if k and isinstance(k, str) else k for k in keys
        ]
        table = [head]
        for run, own in zip(found.runs, rows, strict=True):
            values = labels.of_run(found, run, self.lang)
            table += [[*([""] * swept if at else values), *row] for at, row in enumerate(own)]
        screen.line()
        screen.grid(table, right=[swept + at for at in range(len(keys)) if at not in left])

    def _outcomes(self, rows_of: Callable[[Stats], list[Cells]], *keys: str) -> None:
        columns = [*keys, "terminal.stats.wins", "", "terminal.stats.losses", "", ""]
        left = (3, 5, 6) if rows_of == self._trumps else (0, 1, 3, 5, 6)
        self._table(columns, list(map(rows_of, self.found.runs)), left)

    def _seats(self, run: Stats) -> list[Cells]:
        words = self.screen.words
        rows: list[Cells] = [
            [
                str(seat),
                run.bots[seat],
                *self._won_and_lost(own),
                words("terminal.stats.dealer") * (seat == run.dealer),
            ]
            for seat, own in enumerate(run.by_seat)
        ]
        if run.first_mover.games:
            rows.append([words("lab.first_mover"), "", *self._won_and_lost(run.first_mover), ""])
        return rows

    def _trumps(self, run: Stats) -> list[Cells]:
        return [
            [str(trumps), self._number(own.games), *self._won_and_lost(own), ""]
            for trumps, own in enumerate(run.by_trumps)
            if own.games
        ]

    def _won_and_lost(self, outcomes: Outcomes) -> Cells:
        return [*self._share(outcomes, "wins"), *self._share(outcomes, "losses")]

    def _endings(self) -> None:
        keys = ["terminal.stats.games", "terminal.stats.draws", "", "terminal.stats.stalled", ""]
        rows: list[list[Cells]] = [
            [
                [
                    self._number(run.games),
                    *self._share(run.by_seat[0], "drawn"),
                    *self._share(run.by_seat[0], "stalled"),
                ]
            ]
            for run in self.found.runs
        ]
        self._table(keys, rows, left=(2, 4))

    def _histogram(self) -> None:
        screen, lengths = self.screen, self.found.runs[0].lengths
        if not (bins := bins_for([lengths], _BARS)):
            return
        shares = bins.shares(lengths)
        room, fine = max(5, min(40, screen.width - 26)), screen.can_show(_EIGHTHS)
        rows: list[Cells] = []
        for start, share in zip(bins.starts, shares, strict=True):
            whole, part = divmod(round(8 * room * share / max(shares)), 8)
            bar = "█" * whole + _EIGHTHS[part].strip() if fine else "#" * (whole + (part > 3))
            rows.append([bins.label(start), self._percent(share, 1), screen.text(bar, "cyan")])
        screen.line(screen.words(self.rounds), "dim", indent=2)
        screen.grid(rows, right=(0, 1))

    def _sparklines(self) -> None:
        screen, runs = self.screen, self.found.runs
        if not (bins := bins_for([run.lengths for run in runs], _SPARKS)):
            return
        heights = _HEIGHTS if screen.can_show(_HEIGHTS) else _PLAIN_HEIGHTS
        rows: list[list[Cells]] = []
        for run in runs:
            shares = bins.shares(run.lengths)
            line = "".join(heights[round(8 * share / (max(shares) or 1))] for share in shares)
            spread = [self._length(run, name) for name in ("median", "p99")]
            rows.append([[*self._mean(run), *spread, screen.text(line, "cyan")]])
        first, last = str(bins.starts[0]), bins.label(bins.starts[-1]).rpartition("–")[2]
        scale = screen.text(f"{first} {last:>{max(1, len(bins.starts) - len(first) - 1)}}", "dim")
        screen.line(screen.words(self.rounds), "dim", indent=2)
        self._table(["lab.mean", "", "lab.median", "lab.p99", scale], rows, left=(1, 4))

    def _facts(self) -> list[Cells]:
        runs, run = self.found.runs, self.found.runs[0]
        seconds, moves = sum(own.seconds for own in runs), sum(own.moves for own in runs)
        facts: dict[str, Cells] = {}
        if not self.found.swept:
            facts = {
                "terminal.stats.games": [self._number(run.games)],
                "terminal.stats.draws": self._share(run.by_seat[0], "drawn"),
                "terminal.stats.stalled": self._share(run.by_seat[0], "stalled"),
                "terminal.stats.moves": [self._number(run.moves / run.games, 1)],
                self.rounds: self._mean(run),
                **{
                    f"lab.{name}": [self._length(run, name)]
                    for name in ("median", "p99", "longest")
                },
            }
        facts["terminal.stats.seconds"] = [self._number(seconds, 2)]
        facts["terminal.stats.speed"] = [self._number(moves / max(seconds, 1e-9))]
        facts["terminal.stats.seed"] = [str(run.seed)]
        inset = {f"lab.{name}": "  " for name in QUANTILES}
        return [
            [inset.get(key, "") + self.screen.words(key), *own, ""][:3]
            for key, own in facts.items()
        ]

    def _share(self, outcomes: Outcomes, ending: str) -> Cells:
        share = outcomes.share(ending)
        return [self._percent(share.value, 2), self._margin(share, 100, 2)]

    def _mean(self, run: Stats) -> Cells:
        mean = run.lengths.mean
        return [self._number(mean.value, 2), self._margin(mean, 1, 2)] if mean else ["–", ""]

    def _length(self, run: Stats, name: str) -> str:
        rounds = run.lengths.quantile(QUANTILES[name])
        return "–" if rounds is None else self._number(rounds)

    def _margin(self, figure: Estimate, scale: int, decimals: int) -> Text:
        margin = max(figure.high - figure.value, figure.value - figure.low)
        return self.screen.text(f"±{self._number(scale * margin, decimals)}", "dim")

    def _percent(self, share: float, decimals: int) -> str:
        least = 10**-decimals
        if 0 < 100 * share < least / 2:  # rare is not never
            return f"<{self._number(least, decimals)}%"
        return f"{self._number(100 * share, decimals)}%"

    def _number(self, value: float, decimals: int = 0) -> str:
        return number(value, self.lang, decimals)
