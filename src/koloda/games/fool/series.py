"""A series of either Fool game: the fool wears the cap, and deals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.engine.result import Result
from koloda.errors import KolodaError
from koloda.games.series import Changes, SeriesRule

if TYPE_CHECKING:
    from koloda.engine.game import Game

_EPAULETTE = "6"  # one for each shoulder


class FoolSeries(SeriesRule):
    def count(
        self, game: "Game", result: Result, players: Sequence[str], dealer: int, fool: str | None
    ) -> Changes:
        if not result.losers:  # the title outlasts a draw
            return {"cut_offered": game.rules.offers_cut and fool is not None}
        hands = game.hands
        seat = max(result.losers, key=lambda loser: (len(hands[loser]), result.places[loser]))
        return {
            "dealer": players[seat],
            "fool": players[seat],
            "epaulettes": _epaulettes(game, seat),
            "cut_offered": game.rules.offers_cut,
        }

    def cut(self, player: str, fool: str | None) -> Changes:
        """Whoever cuts the cards that the fool has shuffled becomes the fool."""
        if player == fool:
            raise KolodaError("error.series.no_cut")
        return {"dealer": player, "fool": player, "epaulettes": 0}


def _epaulettes(game: "Game", fool: int) -> int:
    """The unbeaten sixes among the cards that the fool picked up in the last bout."""
    events = game.events()
    bouts = [at for at, event in enumerate(events) if event.kind == "bout"]
    last = events[bouts[-1] :] if bouts else ()
    answered = {card for event in last if event.kind == "beat" for card in (event.on, *event.cards)}
    taken = [
        card
        for event in last
        if event.kind == "pick_up" and event.seat == fool
        for card in event.cards
    ]
    return min(
        2, sum(1 for card in taken if card and card.rank == _EPAULETTE and card not in answered)
    )
