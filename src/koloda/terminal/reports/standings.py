"""An arena's cross-table, ratings and forfeits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from koloda.games import rules
from koloda.lab.arena.tally import reason_of
from koloda.terminal.console.screen import Screen
from koloda.terminal.render.house_rules import unusual_rules
from koloda.terminal.reports.numbers import number

if TYPE_CHECKING:
    from koloda.lab.arena.standings import Entrant, Pairing, Standings


def show_standings(screen: Screen, standings: "Standings", files: Sequence[str | None]) -> None:
    game, lang = rules(standings.game), screen.lang
    ranked = sorted(standings.bots, key=lambda bot: -bot.rating.value)
    screen.heading(screen.words("terminal.stats.title", game=game, count=standings.players))
    if chosen := unusual_rules(game, standings.players, standings.options, lang):
        screen.line(chosen, indent=2)
    if not standings.finished:
        screen.line(screen.words("arena.interrupted"), "yellow", indent=2)
    screen.line()
    _show_pairings(screen, standings, [bot.name for bot in ranked])
    screen.line()
    _show_ratings(screen, ranked)
    screen.line()
    summary = screen.words(
        "arena.summary",
        games=number(standings.games, lang),
        seconds=number(standings.seconds, lang, 1),
        seed=standings.seed,
    )
    screen.line(summary, "dim", indent=2)
    _show_forfeits(screen, standings, files)


def _show_pairings(screen: Screen, standings: "Standings", names: list[str]) -> None:
    """A cross-table, or a pairing to a line where that would be too wide or mostly empty."""
    met = {(pairing.bot, pairing.opponent): pairing for pairing in standings.pairings}
    rows = [standings.bots[0].name] if standings.gauntlet else names
    cells = {pair: _cell(screen, pairing, standings.alone) for pair, pairing in met.items()}
    table = [[Text(), *(screen.text(name, "dim") for name in names)]]
    for row in rows:
        parts = zip(*(cells.get((row, name), [Text()] * 3) for name in names), strict=True)
        for at, part in enumerate(parts):
            if any(part):
                table.append([Text() if at else screen.text(row), *part])
    width = sum(2 + max(cell_len(c.plain) for c in column) for column in zip(*table, strict=True))
    if standings.gauntlet or width > screen.width:
        pairs = [(row, name) for row in rows for name in names if (row, name) in met]
        against = screen.text(screen.words("arena.against"), "dim")
        screen.grid([[row, against, name, *cells[row, name]] for row, name in pairs], right=(3,))
    else:
        screen.grid(table, right=range(1, len(names) + 1))
    screen.paragraph(screen.words("arena.key.alone" if standings.alone else "arena.key"), "dim")


def _cell(screen: Screen, pairing: "Pairing", alone: bool) -> list[Text]:
    """The figure, its interval and par. It is coloured where par is outside the interval."""

    def percent(share: float) -> str:
        return number(100 * share, screen.lang, 1)

    score = pairing.score
    shown, par = (pairing.lost, pairing.lost_par) if alone else (score, pairing.score_par)
    good, bad = ("red", "green") if alone else ("green", "red")
    style = good if shown.low > par else bad if shown.high < par else ""
    return [
        screen.text(f"{percent(shown.value)}%", style),
        screen.text(f"{percent(shown.low)}–{percent(shown.high)}", "dim"),
        screen.text(screen.words("arena.par", par=percent(par)) * alone, "dim"),
    ]


def _show_ratings(screen: Screen, ranked: Sequence["Entrant"]) -> None:
    lang = screen.lang

    def milliseconds(seconds: float) -> str:
        return number(1000 * seconds, lang, 3 if seconds < 0.001 else 1)

    keys = ("bot", "rating", "games", "pace", "slowest", "forfeits")
    head = [screen.text(screen.words(f"arena.column.{key}"), "dim") for key in keys]
    rows = [
        [
            bot.name,
            f"{round(bot.rating.value):+} ±{bot.rating.high - bot.rating.value:.0f}",
            number(bot.games, lang),
            milliseconds(bot.seconds_a_move),
            milliseconds(bot.slowest_call),
            number(bot.forfeits, lang),
        ]
        for bot in ranked
    ]
    screen.grid([head, *rows], right=range(1, len(keys)))


def _show_forfeits(screen: Screen, standings: "Standings", files: Sequence[str | None]) -> None:
    """Each bot's first."""
    kept = list(zip(standings.forfeits, files, strict=True))
    for bot in standings.bots:
        for forfeit, file in [pair for pair in kept if pair[0].bot == bot.name][:1]:
            screen.line()
            words = screen.words(
                "arena.forfeited", bot=bot.name, count=bot.forfeits, reason=reason_of(forfeit)
            )
            screen.line(words, "yellow", indent=2)
            if file:
                screen.command("replay", file)
