"""What a notebook shows of a game, a view or a report. It needs no other library."""

from collections.abc import Iterable, Sequence
from html import escape

from koloda.coach.report import Review
from koloda.engine.game import Game, View
from koloda.games import rules
from koloda.lab.arena.standings import Standings
from koloda.lab.intervals import Estimate
from koloda.lab.stats import Stats
from koloda.lab.sweeps import Sweep
from koloda.locales import say
from koloda.notebook.cards import table_of
from koloda.notebook.choices import as_sweep
from koloda.terminal.render.house_rules import unusual_rules
from koloda.terminal.reports import labels

_LANG = "en"  # as of any repr
_MOST_ROWS = 200


def html(shown: Game | View | Stats | Sweep | Standings | Review) -> str:
    if isinstance(shown, Game):
        return table_of(shown.view(None), shown.hands)
    if isinstance(shown, View):
        return table_of(shown)
    if isinstance(shown, Standings):
        return _standings(shown)
    return _review(shown) if isinstance(shown, Review) else _simulations(as_sweep(shown))


def _simulations(found: Sweep) -> str:
    stopped = "" if found.finished else say("lab.interrupted")
    if not found.runs:
        return f"<p>{stopped}</p>"
    rows = [
        [
            *labels.of_run(found, run, _LANG),
            *(seat, run.bots[seat], f"{own.games:,}"),
            *(_share(own.share(ending)) for ending in ("wins", "losses", "drawn", "stalled")),
        ]
        for run in found.runs
        for seat, own in enumerate(run.by_seat)
    ]
    keys = ("seat", "bot", "games", "wins", "losses", "draws", "stalled")
    head = [*labels.headings(found, _LANG), *(say(f"terminal.stats.{key}") for key in keys)]
    about = [labels.title(found, _LANG), labels.house_rules(found, _LANG), stopped]
    return _table(head, rows, about)


def _standings(standings: Standings) -> str:
    game, players = rules(standings.game), standings.players
    ranked = sorted(standings.bots, key=lambda bot: -bot.rating.value)
    cells = {
        (one.bot, one.opponent): _share(one.lost if standings.alone else one.score)
        for one in standings.pairings
    }
    rows = [
        [
            bot.name,
            f"{bot.rating.value:+.0f} ±{bot.rating.high - bot.rating.value:.0f}",
            *(f"{bot.games:,}", bot.forfeits),
            *(cells.get((bot.name, other.name), "") for other in ranked),
        ]
        for bot in ranked
    ]
    head = [say(f"arena.column.{key}") for key in ("bot", "rating", "games", "forfeits")]
    word = say("lab.notebook.lost" if standings.alone else "lab.notebook.score")
    about = [
        say("terminal.stats.title", game=game, count=players),
        unusual_rules(game, players, standings.options, _LANG),
        "" if standings.finished else say("arena.interrupted"),
    ]
    return _table([*head, *(f"{word} {bot.name}" for bot in ranked)], rows, about)


def _review(review: Review) -> str:
    rows = [
        [
            *(note.number, note.seat, note.move.say(), _percent(note.chances) * note.judged),
            _percent(note.loss) if note.loss else "",
            note.best.say() if note.loss and note.best else "",
            note.reason.say() if note.reason else "",
        ]
        for note in review
    ]
    return _table(say("lab.notebook.review").split("|"), rows, [])


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _share(share: Estimate) -> str:
    return f"{share.value:.1%} ({100 * share.low:.1f}–{100 * share.high:.1f})"


def _table(head: Sequence[str], rows: Sequence[Sequence[object]], about: Iterable[str]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    title = escape(" · ".join(filter(None, about)))
    body = "".join(line("td", row) for row in rows[:_MOST_ROWS])
    more = say("lab.notebook.more", shown=_MOST_ROWS, rows=len(rows))
    return (
        f"<p><b>{title}</b></p>" * bool(title)
        + f"<table><thead>{line('th', head)}</thead><tbody>{body}</tbody></table>"
        + f"<p>{more}</p>" * (len(rows) > _MOST_ROWS)
    )
