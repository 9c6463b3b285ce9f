"""A player's own mistakes and habits, as the routes of docs/study.md give them."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, NamedTuple

from msgspec import Meta, Struct

import koloda
from koloda.coach.habits import LEAST_GAMES, Reviewed, costliest
from koloda.errors import KolodaError, whole_number
from koloda.locales import catalogue, say
from koloda.moves import Move, read_move
from koloda.study.frames import Json, Viewpoint
from koloda.study.queries import Query, number_in
from koloda.study.replays import names_in
from koloda.table.errors import Refusal
from koloda.table.protocol import codec

if TYPE_CHECKING:
    from koloda.coach.report import Review
    from koloda.engine.game import Game, View

_LONGEST_MOVE = 40  # letters
_MOST_DEALS = 50


def listed(game: "Game", review: "Review", seat: int) -> Json:
    from koloda.coach.mistakes import mistakes_in  # this brings in Numba

    return asdict(mistakes_in(game, review, whole_number("seat", seat, 0, game.players - 1)))


class RetryQuery(NamedTuple):
    """The client keeps the coach's move, which spares a review at each try."""

    number: int
    best: str
    tried: str

    @classmethod
    def read(cls, query: Query) -> "RetryQuery":
        for name in ("best", "try"):
            if len(query.get(name, "")) > _LONGEST_MOVE:
                raise Refusal("malformed", "field", name=name)
        if query.get("try") and not query.get("best"):
            raise Refusal("malformed", "missing", name="best")
        return cls(number_in(query, "move"), query.get("best", ""), query.get("try", ""))

    @property
    def level(self) -> str:
        """That of the bot whose kernels the answer needs."""
        return "master" if self.tried else "casual"

    def answer(self, record: bytes, lang: str) -> Json:
        """The position as its player saw it. No move is made, as that could show what came next."""
        from koloda.engine.interface import absent_cards, game_after  # Numba

        whole = koloda.load(record)
        number = whole_number("move", self.number, 1, len(whole.moves))
        seat, played = whole.moves[number - 1]
        game, names = game_after(whole, number - 1), names_in(whole, lang)
        view = game.view(seat)
        if view.turn != seat:
            raise KolodaError("study.error.out_of_turn", number=number)
        frame = Viewpoint(seat, False, names, lang, you=True).frame(game)
        frame["view"] |= {"legal_moves": view.legal_moves(), "known": view.known}
        return {
            "game": whole.name,
            "names": names,
            "teams": [whole.rules.team(place, whole.options) for place in range(whole.players)],
            "frame": frame,
            "absent": absent_cards(view),
            "played": played,
            "verdict": self._verdict(view, played, lang) if self.tried else None,
        }

    def _verdict(self, view: "View", played: Move, lang: str) -> Json:
        from koloda.coach.hints import moves_with
        from koloda.coach.mistakes import judge_retry
        from koloda.coach.reasons import reason_for

        tried, best = read_move(self.tried), read_move(self.best)
        if refusal := view.refusal(tried) or view.refusal(best):
            raise refusal
        retry = judge_retry(view, tried, played, best)
        if retry.grade not in ("best", "good"):
            return asdict(retry) | {"then": [], "reason": None}
        then = moves_with(view, best, exact=True)
        reason = reason_for(view, best, then)
        return asdict(retry) | {"then": then, "reason": reason and reason.say(lang)}


class _History(Struct):
    deals: Annotated[dict[str, Reviewed], Meta(max_length=_MOST_DEALS)]


def habits(body: bytes, lang: str) -> Json:
    """From what `listed` gave for each of a player's deals."""
    found = costliest(codec.read(codec.parse(body), _History).deals)
    if any(f"habit.{habit.name}.advice" not in catalogue(lang) for habit in found):
        raise Refusal("malformed", "field", name="deals")
    return {
        "least": LEAST_GAMES,
        "habits": [
            {
                "game": habit.game,
                "name": habit.name,
                "title": say(f"habit.{habit.name}", lang),
                "advice": say(f"habit.{habit.name}.advice", lang),
                "deals": habit.deals,
                "of": habit.of,
                "lost": round(habit.lost, 4),
                "examples": [{"deal": deal} | asdict(one) for deal, one in habit.examples],
            }
            for habit in found
        ],
    }
