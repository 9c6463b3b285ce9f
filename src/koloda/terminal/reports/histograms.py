"""The lengths of games, put into bins that several runs can share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from koloda.lab.stats import Lengths

_IN_VIEW = 0.995  # of the games; the longer ones share the last bin


@dataclass(frozen=True)
class Bins:
    starts: range
    open_ended: bool  # the last bin also has all longer games

    def shares(self, lengths: Lengths) -> list[float]:
        """Of the games that ended."""
        games, starts = [0] * len(self.starts), self.starts
        for rounds, number in lengths.counts.items():
            games[min((rounds - starts.start) // starts.step, len(starts) - 1)] += number
        total = max(1, lengths.games)
        return [number / total for number in games]

    def label(self, start: int) -> str:
        if self.open_ended and start == self.starts[-1]:
            return f"{start}+"
        return f"{start}–{start + self.starts.step - 1}" if self.starts.step > 1 else str(start)


def bins_for(runs: Sequence[Lengths], most: int) -> Bins | None:
    """At most this many, of a round width; None if no game ended."""
    ended = [run for run in runs if run.counts]
    if not ended:
        return None
    shortest = min(min(run.counts) for run in ended)
    longest = max(max(run.counts) for run in ended)
    in_view = max(run.quantile(_IN_VIEW) or 0 for run in ended)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if in_view // width - shortest // width < most - 1)
    stop = (in_view // width + 1) * width
    open_ended = longest >= stop
    return Bins(range(shortest // width * width, stop + width * open_ended, width), open_ended)
