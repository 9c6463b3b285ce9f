"""Deal after deal at one table: a `Score` by seat, with the seed of the deals to come."""

from collections.abc import Mapping
from typing import Any, Self

from koloda.engine.game import Game
from koloda.engine.position import read_list
from koloda.engine.result import Result
from koloda.engine.rules import read_settings
from koloda.engine.seeds import derive, read_seed
from koloda.errors import KolodaError, quoted, whole_number
from koloda.games import rules
from koloda.score import Score, conceded, dealer_by_lot, seats_as_players

_MOST_DEALS = 10**9


class Series:
    """Call `deal`, play the game, give it to `score`, and deal again."""

    def __init__(
        self,
        game: str,
        players: int | None = None,
        *,
        seed: int | None = None,
        dealer: int | None = None,
        **options: object,
    ) -> None:
        self.rules = rules(game)
        settings = read_settings(self.rules, players, dealer, options)
        self.players = settings.players
        self.options = dict(settings.options)
        self._seed = read_seed(seed)
        by_lot = dealer_by_lot(self._seed, self.players)
        self.dealer = by_lot if dealer is None else settings.dealer
        self.wins = [0] * self.players
        self.losses = [0] * self.players
        self.draws = 0
        self.deals = 0  # scored so far
        self.fool: int | None = None  # in the Fool games; the title outlasts a draw
        self.epaulettes = 0  # sixes that the fool was finished off with, up to two
        self.cut_offered = False
        self._drawn = False  # the last deal

    def deal(self, seed: int | None = None) -> Game:
        """The next deal. It stays the same one until it is scored, unless given a seed."""
        seed = derive(self._seed, f"deal {self.deals}") if seed is None else seed
        score, game = score_of(self).deal(seats_as_players(self.players), self.options, seed)
        self._keep(score)
        return game

    def score(self, game: Game) -> None:
        """Count a finished game, and pass the deal on."""
        result = game.result
        if result is None:
            raise KolodaError("error.series.unfinished")
        self._keep(score_of(self).count(game, result, seats_as_players(self.players)))

    def concede(self, game: Game, seat: int) -> Result:
        """Count an unfinished game as lost by the seat that gives it up, and by its team."""
        result = conceded(game, seat)
        self._keep(score_of(self).count(game, result, seats_as_players(self.players)))
        return result

    def cut(self, seat: int) -> None:
        """Cut the cards that the fool has shuffled, and so become the fool."""
        seat = whole_number("seat", seat, 0, self.players - 1)
        self._keep(score_of(self).cut(seats_as_players(self.players)[seat]))

    def _keep(self, score: Score) -> None:
        assert score.dealer is not None
        self.wins[:], self.losses[:] = score.wins.values(), score.losses.values()
        self.deals, self.draws, self._drawn = score.deals, score.draws, score.drawn
        self.dealer, self.fool = int(score.dealer), None if score.fool is None else int(score.fool)
        self.epaulettes, self.cut_offered = score.epaulettes, score.cut_offered

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON or TOML. Its seed gives away the deals to come: show it to no player."""
        return {
            "game": self.rules.name,
            "players": self.players,
            "options": dict(self.options),
            "seed": hex(self._seed),
            "dealer": self.dealer,
            "wins": list(self.wins),
            "losses": list(self.losses),
            "draws": self.draws,
            "deals": self.deals,
            **({} if self.fool is None else {"fool": self.fool}),
            "epaulettes": self.epaulettes,
            "cut_offered": self.cut_offered,
            "drawn": self._drawn,
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        try:
            series = cls(
                saved["game"],
                saved["players"],
                seed=int(saved["seed"], 16),
                dealer=saved["dealer"],
                **saved["options"],
            )
            for name in ("wins", "losses"):
                counts = [
                    whole_number(name, n, 0, _MOST_DEALS) for n in read_list(name, saved[name])
                ]
                if len(counts) != series.players:
                    raise KolodaError("error.series.saved", reason=name)
                setattr(series, name, counts)
            series.draws = whole_number("draws", saved["draws"], 0, _MOST_DEALS)
            series.deals = whole_number("deals", saved["deals"], 0, _MOST_DEALS)
            series.epaulettes = whole_number("epaulettes", saved["epaulettes"], 0, 2)
            if "fool" in saved:
                series.fool = whole_number("fool", saved["fool"], 0, series.players - 1)
            series.cut_offered, series._drawn = saved["cut_offered"] is True, saved["drawn"] is True
        except KolodaError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            raise KolodaError("error.series.saved", reason=quoted(str(error).strip("'"))) from error
        return series


def score_of(series: Series) -> Score:
    """Made afresh each time, because a program may assign to a series' attributes."""
    players = seats_as_players(series.players)
    dealer = (
        -1 if series.dealer is None else whole_number("dealer", series.dealer, 0, len(players) - 1)
    )
    return Score(
        game=series.rules.name,
        wins=dict(zip(players, series.wins, strict=False)),
        losses=dict(zip(players, series.losses, strict=False)),
        deals=series.deals,
        draws=series.draws,
        dealer=players[dealer],
        fool=None if series.fool is None else str(series.fool),
        epaulettes=series.epaulettes,
        cut_offered=series.cut_offered,
        drawn=series._drawn,  # noqa: SLF001
    )
