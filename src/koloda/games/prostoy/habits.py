"""The kinds of mistake in Prostoy."""

from koloda.engine.game import View
from koloda.games.fool import habits as fool
from koloda.moves import Move


def habit_of(view: View, played: Move, better: Move) -> str | None:
    if better.word == "swap":
        return "prostoy.not_swapping"
    if played.word == "done" and better.card:
        return "prostoy.short_leads"
    if shared := fool.habit_of(view, played, better):
        return shared
    return "prostoy.long_leads" if played.card and better.word == "done" else None
