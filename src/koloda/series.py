"""Deal after deal at one table, with a score."""

from collections.abc import Mapping
from typing import Any, Self

from koloda.engine.game import Game
from koloda.engine.position import read_list
from koloda.engine.result import Result
from koloda.engine.seeds import derive, read_seed
from koloda.errors import IllegalMoveError, KolodaError, quoted, whole_number
from koloda.games import rules
from koloda.start import new

_MOST_DEALS = 10**9
_EPAULETTE = "6"  # one for each shoulder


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
        settings = self.rules._settings(players, dealer, options)
        self.players = settings.players
        self.options = dict(settings.options)
        self._seed = read_seed(seed)
        by_lot = derive(self._seed, "dealer") % self.players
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
        options = self.options
        if self.fool is not None and not self._drawn:
            options = dict(self.rules._after_a_fool(options))
        seed = derive(self._seed, f"deal {self.deals}") if seed is None else seed
        game = new(
            self.rules.name, self.players, seed=seed, deck=None, dealer=self.dealer, **options
        )
        self.cut_offered = False
        return game

    def score(self, game: Game) -> None:
        """Count a finished game, and pass the deal on."""
        result = game.result
        if result is None:
            raise KolodaError("error.series.unfinished")
        self._count(game, result)

    def concede(self, game: Game, seat: int) -> Result:
        """Count an unfinished game as lost by the seat that gives it up, and by its team."""
        if game.result is not None:
            raise IllegalMoveError("illegal.over")
        seats = range(game.players)
        seat = whole_number("seat", seat, 0, seats[-1])
        teams = [game.rules.team(other, game.options) for other in seats]
        losers = (seat,) if teams[seat] is None else [s for s in seats if teams[s] == teams[seat]]
        winners = tuple(other for other in seats if other not in losers)
        places = tuple(len(winners) + 1 if other in losers else 1 for other in seats)
        result = Result(winners, tuple(losers), places, stalled=False)
        self._count(game, result)
        return result

    def _count(self, game: Game, result: Result) -> None:
        if game.rules is not self.rules or game.players != self.players:
            raise KolodaError("error.series.other_game")
        self.deals += 1
        self._drawn = not result.losers
        self.draws += self._drawn
        for seat in result.winners:
            self.wins[seat] += 1
        for seat in result.losers:
            self.losses[seat] += 1
        if not self.rules.has_fool:
            self.dealer = (self.dealer + 1) % self.players
        elif result.losers:
            hands = game.hands
            self.fool = self.dealer = max(result.losers, key=lambda seat: len(hands[seat]))
            self.epaulettes = _epaulettes(game, self.fool)
        self.cut_offered = self.rules.offers_cut and self.fool is not None

    def cut(self, seat: int) -> None:
        """Cut the cards that the fool has shuffled, and so become the fool."""
        seat = whole_number("seat", seat, 0, self.players - 1)
        if not self.cut_offered or seat == self.fool:
            raise KolodaError("error.series.no_cut")
        self.fool = self.dealer = seat
        self.epaulettes = 0
        self.cut_offered = False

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


def _epaulettes(game: Game, fool: int) -> int:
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
