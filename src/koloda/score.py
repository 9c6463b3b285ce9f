"""The score of a series, and how each deal, result and cut changes it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from koloda.engine.parts import part
from koloda.engine.result import Result
from koloda.engine.seeds import derive
from koloda.errors import IllegalMoveError, KolodaError, whole_number
from koloda.games import rules
from koloda.games.series import SeriesRule

if TYPE_CHECKING:
    from koloda.engine.game import Game


@dataclass(frozen=True)
class Score:
    """Kept by player and not by seat, so that it outlasts a change of seats or rules.

    It is stored as JSON under these names, so never rename a field, and give a new one a default.
    `players` is always a deal's, by seat.
    """

    game: str
    wins: dict[str, int] = field(default_factory=dict)
    losses: dict[str, int] = field(default_factory=dict)
    deals: int = 0
    draws: int = 0
    dealer: str | None = None
    fool: str | None = None
    epaulettes: int = 0
    cut_offered: bool = False
    drawn: bool = False  # the last deal

    def deal(
        self, players: Sequence[str], options: Mapping[str, Any], seed: int
    ) -> tuple[Self, "Game"]:
        """The next deal. If its dealer has gone, or there is none yet, the seed draws the lot."""
        from koloda.start import new  # which brings in Numba

        checked = rules(self.game).check(len(players), **options)
        if self.dealer in players:
            dealer = players.index(self.dealer)
        else:
            dealer = dealer_by_lot(seed, len(players))
        score = self._among(players, dealer)
        chosen = self._rule().options(checked, score.fool, score.drawn)
        return score, new(self.game, len(players), seed=seed, deck=None, dealer=dealer, **chosen)

    def count(self, game: "Game", result: Result, players: Sequence[str]) -> Self:
        """With a deal's result added, and the deal passed on."""
        if game.rules is not rules(self.game) or game.players != len(players):
            raise KolodaError("error.series.other_game")
        dealer = players.index(self.dealer) if self.dealer in players else game.dealer
        score, drawn = self._among(players, dealer), not result.losers
        return replace(
            score,
            wins=_one_more(score.wins, [players[seat] for seat in result.winners]),
            losses=_one_more(score.losses, [players[seat] for seat in result.losers]),
            deals=self.deals + 1,
            draws=self.draws + drawn,
            drawn=drawn,
            **self._rule().count(game, result, players, dealer, score.fool),
        )

    def cut(self, player: str) -> Self:
        """After a player has taken up the offer to cut."""
        if not self.cut_offered:
            raise KolodaError("error.series.no_cut")
        return replace(replace(self, cut_offered=False), **self._rule().cut(player, self.fool))

    def only(self, players: Collection[str | None]) -> Self:
        """Without anyone else, and with no offer to cut."""
        wins, losses = (
            {player: count for player, count in counts.items() if player in players}
            for counts in (self.wins, self.losses)
        )
        return replace(self, wins=wins, losses=losses, cut_offered=False)

    def _among(self, players: Sequence[str], dealer: int) -> Self:
        """As it stands while these players play a deal."""
        gone = self.fool is not None and self.fool not in players
        return replace(
            self,
            wins=dict.fromkeys(players, 0) | self.wins,
            losses=dict.fromkeys(players, 0) | self.losses,
            dealer=players[dealer],
            fool=None if gone else self.fool,
            epaulettes=0 if gone else self.epaulettes,
            cut_offered=False,
        )

    def _rule(self) -> SeriesRule:
        own = part(rules(self.game).name, "series")
        rule: SeriesRule = own.RULE if own else SeriesRule()
        return rule


def dealer_by_lot(seed: int, players: int) -> int:
    return derive(seed, "dealer") % players


def conceded(game: "Game", seat: int) -> Result:
    """The result of an unfinished game that a seat gives up, for itself and for its team."""
    if game.result is not None:
        raise IllegalMoveError("illegal.over")
    seats = range(game.players)
    seat = whole_number("seat", seat, 0, seats[-1])
    teams = [game.rules.team(other, game.options) for other in seats]
    losers = (seat,) if teams[seat] is None else [s for s in seats if teams[s] == teams[seat]]
    winners = tuple(other for other in seats if other not in losers)
    places = tuple(len(winners) + 1 if other in losers else 1 for other in seats)
    return Result(winners, tuple(losers), places, stalled=False)


def seats_as_players(count: int) -> list[str]:
    """For a score among people who never change seats."""
    return [str(seat) for seat in range(count)]


def _one_more(counts: dict[str, int], players: Sequence[str]) -> dict[str, int]:
    return {player: count + (player in players) for player, count in counts.items()}
