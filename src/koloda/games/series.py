"""How one deal leads to the next, in a game that has no `series.py` of its own."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

from koloda.engine.result import Result
from koloda.engine.rules import Value
from koloda.errors import KolodaError

if TYPE_CHECKING:
    from koloda.engine.game import Game


class Changes(TypedDict, total=False):
    """The fields of a `Score` that are the game's to set."""

    dealer: str
    fool: str
    epaulettes: int
    cut_offered: bool


class SeriesRule:
    """The deal moves to the left. A game that differs has a subclass, as `series.RULE`."""

    def options(
        self, chosen: Mapping[str, Value], fool: str | None, drawn: bool
    ) -> Mapping[str, Value]:
        """Those of the next deal. `drawn` tells of the last one."""
        return chosen

    def count(
        self, game: "Game", result: Result, players: Sequence[str], dealer: int, fool: str | None
    ) -> Changes:
        """What a result changes, besides the wins, losses and draws."""
        return {"dealer": players[(dealer + 1) % len(players)]}

    def cut(self, player: str, fool: str | None) -> Changes:
        """What follows when a player takes up the offer to cut."""
        raise KolodaError("error.series.no_cut")
