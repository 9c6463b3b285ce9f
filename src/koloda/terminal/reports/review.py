"""A review, seat by seat."""

from collections.abc import Iterable, Sequence

from koloda.coach.report import MoveNote, SeatReport
from koloda.engine.game import Game
from koloda.terminal.console.screen import Screen
from koloda.terminal.reports.replay import names_in

_BLOCKS, _PLAIN = " ▁▂▃▄▅▆▇█", " ...::::#"
_ROWS = 4
_MARGIN = 8  # the indent and the scale


def show_review(screen: Screen, game: Game, reports: Iterable[SeatReport]) -> None:
    names = names_in(game, screen, None)
    for report in reports:
        name = names[report.seat]
        ended = report.result is not None
        screen.heading(screen.words(f"review.result.{report.result}", name=name) if ended else name)
        if report.seen:
            _show_graph(screen, report)
            screen.line()
            _show_luck_and_skill(screen, report)
        if report.unjudged or not report.seen:
            screen.line(screen.words("review.unjudged", count=report.unjudged), "dim", indent=2)
        screen.line()
        for note in report.worst:
            _show_mistake(screen, note)


def _points(chances: float) -> int:
    return round(100 * chances)


def _percent(chances: float) -> int:
    """Only a certainty is rounded to one."""
    return min(99, max(1, _points(chances))) if 0 < chances < 1 else _points(chances)


def _show_graph(screen: Screen, report: SeatReport) -> None:
    graph = report.graph
    columns = min(len(graph), min(screen.width, 80) - _MARGIN)
    shown = [graph[(column + 1) * len(graph) // columns - 1] for column in range(columns)]
    screen.line(screen.words("review.chances"), "dim", indent=2)
    for row, cells in enumerate(_bars(shown, _BLOCKS if screen.can_show(_BLOCKS) else _PLAIN)):
        scale = screen.text(f"{100 - 100 * row // _ROWS:>3}% ", "dim")
        screen.line(scale + screen.text(cells, "green"), indent=2)
    marks = {note.number * columns // len(graph) for note in report.worst}
    under = "".join("^" if column in marks else " " for column in range(columns))
    screen.line(screen.text(" " * 5 + under, "yellow"), indent=2)


def _bars(heights: Sequence[float], blocks: str) -> list[str]:
    steps = len(blocks) - 1
    filled = [round(height * _ROWS * steps) for height in heights]
    return [
        "".join(blocks[min(steps, max(0, height - row * steps))] for height in filled)
        for row in reversed(range(_ROWS))
    ]


def _show_luck_and_skill(screen: Screen, report: SeatReport) -> None:
    lost, deal = _points(report.lost), _percent(report.deal)
    luck = f"{_percent(report.graph[-1]) - deal + lost:+}"  # so that the rounded figures add up
    rest = "review.luck.swings" if lost > deal else "review.luck.text"
    accuracy = "review.accuracy.text" if report.tested else "review.accuracy.untested"
    parts = {
        "accuracy": screen.words(accuracy, figure=int(round(report.accuracy, 1))),
        "deal": screen.words("review.deal.text", deal=deal, par=_points(report.par)),
        "play": screen.words(
            "review.play.text" if lost else "review.play.clean", lost=lost, count=report.decisions
        ),
        "luck": screen.words(rest, luck=luck),
    }
    screen.grid([(screen.text(screen.words(f"review.{p}"), "dim"), parts[p]) for p in parts])


def _show_mistake(screen: Screen, note: MoveNote) -> None:
    words = screen.words(
        "review.mistake.exact" if note.exact else "review.mistake",
        number=note.number,
        move=note.move,
        best=[move for move in note.better if move.card or move == note.better[0]]
        or screen.words("review.wait"),
        before=_percent(note.chances),
        after=_percent(note.chances - note.loss),
    )
    screen.line(words, indent=2)
    if note.reason:
        screen.line(note.reason.say(screen.lang), "dim", indent=4)
