"""Results and running statistics. A deal is counted in the transaction that ends it."""

from collections.abc import Collection, Sequence
from itertools import product

import sqlalchemy as sa
from msgspec import Struct
from msgspec.json import decode, encode
from msgspec.structs import replace

import koloda
from koloda.club import documents, history
from koloda.club.players import Profile
from koloda.club.ratings import Rating
from koloda.club.results import Result
from koloda.club.tally import Tallies, Tally, count_in
from koloda.server.db.club import players as player_rows
from koloda.server.db.club.schema import played, players, results, standings

LEADERS = 50
_TALLIES = sa.select(standings).where(
    standings.c.player.in_(sa.bindparam("keys", expanding=True)),
    standings.c.game.in_(sa.bindparam("games", expanding=True)),
)
_ADD_RESULTS, _ADD_PLAYED = sa.insert(results), sa.insert(played)
_KINDS = (("win", "loss", "draw", "shared"), (0, 1), (0, 1))  # after the game


class _Rated(Struct):
    """The part of a `Tally` that a leaderboard needs."""

    rating: Rating
    rated: int


def count(db: sa.Connection, ended: Sequence[Result]) -> None:
    seen = {p.who: Profile(p.name, p.portrait) for result in ended for p in result.places if p.who}
    if not seen:
        return
    found = player_rows.lock(db, seen)
    profiles = dict(found.values())
    for key, (own, profile) in found.items():
        if seen[key].name and not profile.name:
            player_rows.save(db, own, replace(profile, name=seen[key].name))
    ended = [
        replace(r, places=tuple(replace(p, who=p.who and found[p.who][0]) for p in r.places))
        for r in ended
        if r.people
    ]
    tallies = _tallies(db, profiles, {result.game for result in ended})
    counted = count_in(ended, tallies)
    db.execute(_ADD_RESULTS, [{"deal_id": r.deal, "result": encode(r).decode()} for r in counted])
    db.execute(
        _ADD_PLAYED, [played_row(result, who) for result in counted for who in result.people]
    )
    save_tallies(db, tallies, profiles)


def played_row(result: Result, who: str) -> dict[str, object]:
    kind = history.kind_of(result, [who])
    flags = {"rated": int(bool(kind.rated)), "people": int(bool(kind.people))}
    return (
        kind._asdict() | flags | {"player": who, "ended_at": result.ended, "deal_id": result.deal}
    )


def _tallies(db: sa.Connection, keys: Collection[str], games: Collection[str]) -> Tallies:
    rows = db.execute(_TALLIES, {"keys": [*keys], "games": [*games]})
    return {(row.player, row.game): decode(row.tally, type=Tally) for row in rows}


def tallies_of(db: sa.Connection, key: str) -> dict[str, Tally]:
    return {game: tally for (_, game), tally in _tallies(db, [key], koloda.GAMES).items()}


def save_tallies(db: sa.Connection, tallies: Tallies, profiles: dict[str, Profile]) -> None:
    def listed(profile: Profile, tally: Tally) -> int | None:
        shown = profile.public and not (profile.banned or tally.rating.provisional)
        return round(tally.rating.mean) if shown else None

    rows = [
        {
            "player": key,
            "game": game,
            "tally": encode(t).decode(),
            "listed": listed(profiles[key], t),
        }
        for (key, game), t in tallies.items()
    ]
    put = player_rows.insert(db, standings)
    new = {"tally": put.excluded.tally, "listed": put.excluded.listed}
    if rows:
        db.execute(put.on_conflict_do_update(index_elements=["player", "game"], set_=new), rows)


def save_profile(db: sa.Connection, key: str, profile: Profile) -> None:
    """With its place on the leaderboards. The player must be locked."""
    player_rows.save(db, key, profile)
    save_tallies(db, _tallies(db, [key], koloda.GAMES), {key: profile})


def move(db: sa.Connection, old: str, new: str, profile: Profile) -> None:
    """Give one player's past to another. Both must be locked."""
    theirs = sa.select(sa.literal(new), *list(played.c)[1:]).where(played.c.player == old)
    put = player_rows.insert(db, played).from_select(list(played.c), theirs)
    db.execute(put.on_conflict_do_nothing())
    tallies = _tallies(db, [new], koloda.GAMES)
    for game, tally in tallies_of(db, old).items():
        tallies.setdefault((new, game), Tally()).join(tally)
    for table in (played, standings):
        db.execute(sa.delete(table).where(table.c.player == old))
    save_tallies(db, tallies, {new: profile})


def games_of(
    db: sa.Connection, key: str, wanted: history.Kind, before: history.Cursor | None
) -> list[Result]:
    """One more than a page. Each kind of deal is a range of an index, so none is searched for."""
    order = (played.c.ended_at.desc(), played.c.deal_id.desc())
    latest = sa.select(*played.c["ended_at", "deal_id"]).where(played.c.player == key)
    if before:
        latest = latest.where(
            played.c.ended_at <= before[0], sa.tuple_(played.c.ended_at, played.c.deal_id) < before
        )
    latest = latest.order_by(*order).limit(history.PAGE + 1)
    found = db.execute(latest).all() if wanted == history.Kind() else []
    if wanted != history.Kind():
        columns = played.c[history.Kind._fields]
        of_kind = latest.where(*(column == sa.bindparam(f"a_{column.name}") for column in columns))
        every = zip(wanted, (koloda.GAMES, *_KINDS), strict=True)
        choices = [any_ if own is None else [v for v in any_ if v == own] for own, any_ in every]
        for kind in product(*choices):
            asked = {f"a_{name}": value for name, value in zip(wanted._fields, kind, strict=True)}
            found = [*found, *db.execute(of_kind, asked)]
    deals = [deal for _, deal in sorted(map(tuple, found), reverse=True)[: history.PAGE + 1]]
    texts = db.execute(sa.select(results).where(results.c.deal_id.in_(deals)))
    by_deal = {row.deal_id: decode(row.result, type=Result) for row in texts}
    return [by_deal[deal] for deal in deals]


def leaders(db: sa.Connection, game: str) -> list[documents.Leader]:
    query = (
        sa.select(standings.c.tally, *players.c["id", "name", "portrait"])
        .join_from(standings, players, players.c.key == standings.c.player)
        .where(standings.c.game == game, standings.c.listed.is_not(None))
        .order_by(standings.c.listed.desc())
        .limit(LEADERS)
    )
    return [
        {"player": row.id, "name": row.name, "portrait": row.portrait}
        | history.shown_rating((tally := decode(row.tally, type=_Rated)).rating, tally.rated)  # type: ignore[misc]
        for row in db.execute(query)
    ]
