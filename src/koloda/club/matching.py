"""Quick games: what can be sought, who is paired with whom, and the table that they get."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, permutations
from math import inf
from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from koloda.bots import LEVELS
from koloda.club import ratings
from koloda.club.players import PlayerId
from koloda.engine.rules import Value
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.games.table import table_play
from koloda.table.core.commands import Fresh
from koloda.table.core.requests import matched_table
from koloda.table.core.seating import DEFAULT_LEVEL
from koloda.table.errors import Refusal
from koloda.table.protocol import MOST_SEATS
from koloda.table.protocol.fields import GameName, Name, Portrait
from koloda.table.protocol.requests import NewTable, Players
from koloda.table.state import Deal, Seat, State

ALIVE = 10.0  # seconds for which a seek outlasts the last question about it
MOST_SEEKS = 5000  # waiting at once
CLOCK = 30
CLOSE, LOOSER = 150.0, 50.0  # points between two ratings at first, and more for each second
ANYONE_AFTER = 12.0  # seconds, which is before a page offers a bot
AVOIDED_FOR = 8.0  # seconds
_MOST_TRIED = 100  # neighbours, for one seeker


class Asked(Struct):
    """The body of `POST /api/seeks`."""

    game: GameName
    options: dict[str, str | int | bool] = {}
    players: Players | None = None
    name: Name = Name()
    portrait: Portrait | None = None
    avoid: Annotated[list[PlayerId], Meta(max_length=MOST_SEATS)] = []  # the last opponents


class Seek(TypedDict):
    id: str
    table: str | None
    game: str
    options: dict[str, Value]
    players: int
    waited: float
    level: str  # of the bot whose rating is nearest


class Pool(Struct, frozen=True):
    """People meet only within one, so there are few."""

    name: str
    game: str
    players: int
    options: dict[str, Value]


class Seeker(Struct, frozen=True):
    id: str  # the seek's
    seat: Seat
    pool: str
    rating: float = ratings.START
    waited: float = 0.0
    known_as: frozenset[str] = frozenset()  # public ids, with those from before any merge
    blocked: frozenset[str] = frozenset()
    avoided: frozenset[str] = frozenset()


@cache
def pools_of(game: str) -> dict[str, Pool]:
    """The first has the usual rules, and as few players as they allow."""
    every = [(max(2, rules(game).players[0]), {}), *table_play(game).quick_variants]
    pools = [Pool(" ".join([game, *options]), game, n, dict(options)) for n, options in every]
    return {pool.name: pool for pool in pools}


def pool_named(name: str) -> Pool:
    return pools_of(name.partition(" ")[0])[name]


def pool_for(asked: Asked) -> Pool:
    game = rules(asked.game)
    try:
        read = [(game.option(name), value) for name, value in asked.options.items()]
        chosen = {o.name: o.read(value) for o, value in read if o.read(value) != o.default}
    except KolodaError as error:
        raise Refusal("refused", error) from None
    alike = [pool for pool in pools_of(game.name).values() if pool.options == chosen]
    if not alike:
        raise Refusal("refused", "seek.rules")
    if asked.players not in (None, alike[0].players):
        raise Refusal("refused", "seek.players", players=alike[0].players)
    return alike[0]


@cache
def bot_near(game: str, rating: int) -> str:
    if not table_play(game).bot_ratings:
        return DEFAULT_LEVEL
    return min(LEVELS, key=lambda level: abs(ratings.of_bot(game, level).mean - rating))


def reach(waited: float) -> float:
    """How far apart two ratings may be."""
    return inf if waited >= ANYONE_AFTER else CLOSE + LOOSER * waited


def pair(seekers: Sequence[Seeker]) -> list[list[Seeker]]:
    """Full tables, each in seat order. Whoever has waited longest gets the nearest in rating."""
    pools: dict[str, list[Seeker]] = {}
    for seeker in sorted(seekers, key=_rank):
        pools.setdefault(seeker.pool, []).append(seeker)
    tables = []
    for first in sorted(seekers, key=lambda seeker: -seeker.waited):
        pool, left = pool_named(first.pool), pools[first.pool]
        at = bisect_left(left, _rank(first), key=_rank)
        if at == len(left) or left[at] is not first:
            continue
        company = [first]
        for other in islice(_nearest(left, at), _MOST_TRIED):
            if all(_suit(own, other) for own in company):
                company.append(other)
            if len(company) == pool.players:
                tables.append(_seated(pool, company))
                for seeker in company:
                    del left[bisect_left(left, _rank(seeker), key=_rank)]
                break
    return tables


def _rank(seeker: Seeker) -> tuple[float, float, str]:
    return seeker.rating, -seeker.waited, seeker.id


def _nearest(ranked: Sequence[Seeker], at: int) -> Iterator[Seeker]:
    own, below, above = ranked[at].rating, at - 1, at + 1
    while below >= 0 or above < len(ranked):
        down = own - ranked[below].rating if below >= 0 else inf
        if above == len(ranked) or down <= ranked[above].rating - own:
            yield ranked[below]
            below -= 1
        else:
            yield ranked[above]
            above += 1


def _suit(one: Seeker, other: Seeker) -> bool:
    near = abs(one.rating - other.rating) <= reach((one.waited + other.waited) / 2)
    same = one.seat.owner == other.seat.owner or one.known_as & other.known_as
    return near and not (same or _shuns(one, other) or _shuns(other, one))


def _shuns(one: Seeker, other: Seeker) -> bool:
    avoided = one.waited < AVOIDED_FOR and one.avoided & other.known_as
    return bool(avoided or one.blocked & other.known_as)


def _seated(pool: Pool, company: list[Seeker]) -> list[Seeker]:
    """With the teams, if there are any, as even as they can be."""
    teams = [rules(pool.game).team(seat, pool.options) for seat in range(pool.players)]

    def gap(order: Sequence[Seeker]) -> float:
        seated = list(zip(teams, order, strict=True))
        sums = [sum(s.rating for team, s in seated if team == own) for own in set(teams)]
        return max(sums) - min(sums)

    return company if teams[0] is None else list(min(permutations(company), key=gap))


def table_for(table_id: str, company: Sequence[Seeker], fresh: Fresh) -> State:
    pool = pool_named(company[0].pool)
    asked = NewTable(
        game=GameName(pool.game),
        players=pool.players,
        options=pool.options,
        clock=CLOCK,
        strict=True,
        rated=rules(pool.game).skill,
    )
    return matched_table(table_id, "quick", [seeker.seat for seeker in company], asked, fresh)


def still_awaits(deal: Deal | None, keys: Sequence[str], since: float) -> bool:
    """Whether a table that was made so many seconds ago is still its player's quick game."""
    if deal is None or deal.outcome or not any(seat.owner in keys for seat in deal.seats):
        return False
    return deal.dealt or since < ALIVE
