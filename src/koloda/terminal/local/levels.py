"""The offer of stronger or weaker bots, after a run of wins or losses."""

from koloda import ladder
from koloda.terminal.local.prompt import Prompt
from koloda.terminal.local.series import LocalSeries


def offer_level(prompt: Prompt, series: LocalSeries, run: int) -> int:
    """Ask, if the game that has just ended makes a run. Give the run as it then stands."""
    game, result = series.game, series.game.result
    if len(series.humans) != 1 or not game.rules.skill or result is None:
        return 0
    run = ladder.extended(run, series.humans[0], result.winners, result.losers)
    levels = {at: seat.bot for at, seat in enumerate(series.seats) if seat.bot}
    advice = ladder.advice(run, levels, len(result.winners), game.players)
    if advice and prompt.confirm(
        "terminal.level.offer", "level", False, why=advice.why, level=advice.level
    ):
        series.set_level(advice.seats, advice.level)
        return 0
    return run
