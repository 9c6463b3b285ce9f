"""How a deal ended, and for whom. It is stored as JSON, so give a new field a default."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from koloda.club import ratings
from koloda.club.ratings import Rating
from koloda.games import rules
from koloda.table.names import name_of
from koloda.table.state import Deal, Outcome, Seat

Ending = Literal["win", "loss", "draw"]
_SCORES: dict[Ending, float] = {"win": 1.0, "loss": 0.0, "draw": 0.5}


class Place(Struct, frozen=True, omit_defaults=True):
    """A seat of a finished deal. One with no `who` and no `level` is a person now unknown."""

    ending: Ending
    who: str | None = None
    level: str | None = None
    name: str = ""
    number: int = 0
    namesake: int = 0
    portrait: int | None = None
    team: int | None = None
    before: Rating | None = None  # these two, in a rated deal
    after: Rating | None = None

    def called(self, lang: str) -> str:
        owner, own = None if self.level else "someone", ("name", "number", "namesake")
        return name_of(Seat(player="", owner=owner, **{f: getattr(self, f) for f in own}), lang)


class Result(Struct, frozen=True, omit_defaults=True):
    deal: str
    table: str
    game: str
    ended: int  # milliseconds since 1970
    places: tuple[Place, ...]
    rated: bool = False
    practice: bool = False
    gave_up: int | None = None

    def seats_of(self, keys: Collection[str]) -> list[int]:
        return [at for at, place in enumerate(self.places) if place.who in keys]

    @property
    def people(self) -> set[str]:
        return {place.who for place in self.places if place.who}


def ending_of(outcome: Outcome, seat: int) -> Ending:
    return "loss" if seat in outcome.losers else "win" if seat in outcome.winners else "draw"


def result_of(table: str, deal: Deal, ended: int) -> Result:
    """Someone who left still answers for the hand that a bot played out."""
    assert deal.outcome is not None
    places = tuple(
        Place(
            ending_of(deal.outcome, at),
            who=seat.owner or seat.left_by,
            level=None if seat.left else seat.level,
            name=seat.name,
            number=seat.number,
            namesake=seat.namesake,
            portrait=seat.portrait,
            team=rules(deal.game).team(at, deal.options),
        )
        for at, seat in enumerate(deal.seats)
    )
    practice = deal.start is not None
    return Result(
        deal.id, table, deal.game, ended, places, deal.rated, practice, deal.outcome.gave_up
    )


def with_ratings(result: Result, current: Mapping[str, Rating]) -> Result:
    """`current` has its people's ratings before it. Nobody is rated against themselves."""
    if not result.rated or len(result.people) < sum(bool(p.who) for p in result.places):
        return replace(result, rated=False)
    places = [
        replace(
            place,
            before=ratings.of_bot(result.game, place.level)
            if place.level
            else current.get(place.who or "", Rating()),
        )
        for place in result.places
    ]
    rated = [replace(p, after=_rating_after(p, places)) if p.who else p for p in places]
    return replace(result, places=tuple(rated))


def _rating_after(own: Place, places: list[Place]) -> Rating:
    """A game with each opponent who ended otherwise: two winners have not been compared."""
    rating, score = own.before or Rating(), _SCORES[own.ending]
    others = [(place, place.before or Rating()) for place in places if place is not own]
    if own.team is not None:
        partners = [theirs for place, theirs in others if place.team == own.team]
        opponents = [theirs for place, theirs in others if place.team != own.team]
        return ratings.after([rating, *partners], opponents, score)
    for place, theirs in others:
        if place.ending != own.ending or own.ending == "draw":
            rating = ratings.after([rating], [theirs], score)
    return rating


def without(result: Result, keys: Collection[str]) -> Result:
    """With nothing left that tells who had these seats."""
    places = [
        Place(place.ending, number=at, team=place.team) if place.who in keys else place
        for at, place in enumerate(result.places)
    ]
    return replace(result, places=tuple(places))
