"""The kinds of mistake in Podkidnoy."""

from koloda.engine.game import View
from koloda.games.fool import habits as fool
from koloda.moves import Move

_TRANSFERS = ("transfer", "show")


def habit_of(view: View, played: Move, better: Move) -> str | None:
    if better.word in _TRANSFERS and played.word not in _TRANSFERS:
        return "podkidnoy.not_transferring"
    if played.word in _TRANSFERS and better.word not in _TRANSFERS:
        return "podkidnoy.transferring"
    if played.word == "pass":
        return "podkidnoy.not_throwing_in"
    if shared := fool.habit_of(view, played, better):
        return shared
    if better.word == "pass":
        return "podkidnoy.throwing_in"
    if view.phase == "lead" and played.card and better.card:
        ranks = [card.rank for card in view.hand]
        if ranks.count(played.card.rank) == 1 < ranks.count(better.card.rank):
            return "podkidnoy.lone_leads"
    return None
