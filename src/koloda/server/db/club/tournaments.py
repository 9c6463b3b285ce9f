"""Reading and changing a tournament. Whoever changes one holds its row until the commit."""

from collections.abc import Callable, Collection
from typing import Any

import sqlalchemy as sa
from msgspec import to_builtins
from msgspec.json import decode, encode
from msgspec.structs import asdict

from koloda.club.players import Profile
from koloda.club.tournaments import entries, views
from koloda.club.tournaments.state import MOST_UNFINISHED, Entrant, Pairing, Terms, Tournament
from koloda.club.tournaments.terms import table_for
from koloda.server.db import writing
from koloda.server.db.clock import now_here
from koloda.server.db.club.pairings import entrants, pairings, tournaments
from koloda.server.db.club.schema import players
from koloda.server.db.schema import deals, members
from koloda.table import ids
from koloda.table.errors import Refusal
from koloda.table.runtime.table import fresh
from koloda.table.state import Seat, State

MOST_LISTED = 50

_ID = sa.bindparam("id", type_=sa.String)
_KEYS = sa.bindparam("keys", type_=sa.String, expanding=True)
_ROW = sa.select(tournaments).where(tournaments.c.id == _ID)
_ENTRANTS = sa.select(*entrants.c[Entrant.__struct_fields__]).where(entrants.c.tournament_id == _ID)
_DEALT = sa.exists().where(deals.c.table_id == pairings.c.table_id)
_PAIRINGS = (
    sa.select(*pairings.c["round", "board", "first", "second", "table_id", "replays"])
    .add_columns(*pairings.c["ruling", "played", "manner"], _DEALT)
    .where(pairings.c.tournament_id == _ID)
    .order_by(*pairings.c["round", "board", "replays"])
)
# Each game counts one when it is dealt, and another when it ends.
_STEPS = sa.case((pairings.c.played.is_not(None), 2), (_DEALT, 1), else_=0)
_STAMP = sa.select(
    tournaments.c.version,
    sa.select(sa.func.sum(_STEPS)).where(pairings.c.tournament_id == _ID).scalar_subquery(),
).where(tournaments.c.id == _ID)

_ENTERED = sa.select(entrants.c.tournament_id).where(entrants.c.player.in_(_KEYS))
_RUN = sa.select(tournaments.c.id).where(tournaments.c.organiser.in_(_KEYS))
_OWN = tournaments.c.id.in_(sa.union(_ENTERED, _RUN))
_own_entry = (entrants.c.tournament_id == tournaments.c.id) & entrants.c.player.in_(_KEYS)
_plays = (pairings.c.tournament_id == entrants.c.tournament_id) & (
    (pairings.c.first == entrants.c.number) | (pairings.c.second == entrants.c.number)
)
_in = _own_entry & (entrants.c.status == "in")
_open = (tournaments.c.finished == 0) & pairings.c.ruling.is_(None) & pairings.c.played.is_(None)
_LINES = (
    sa.select(
        tournaments,
        sa.select(sa.func.max(pairings.c.round))
        .where(pairings.c.tournament_id == tournaments.c.id)
        .label("round"),
        sa.exists().where(_in).label("playing"),
        sa.select(pairings.c.table_id).where(_in, _plays, _open).limit(1).label("table_id"),
    )
    .where(_OWN)
    .order_by(tournaments.c.finished, tournaments.c.changed_at.desc())
    .limit(MOST_LISTED)
)
_AT_TABLE = (
    sa.select(pairings).join(tournaments).where(pairings.c.table_id == sa.bindparam("table"), _OWN)
)


def _found(db: sa.Connection, query: sa.Executable, tournament: str) -> sa.Row[Any]:
    row = db.execute(query, {"id": tournament}).first() if ids.ID.fullmatch(tournament) else None
    if row is None:
        raise Refusal("not_found", "tournament.none")
    return row


def stamp(db: sa.Connection, tournament: str) -> str:
    """Read it before the tournament, so that it is never the newer of the two."""
    return ".".join(str(count or 0) for count in _found(db, _STAMP, tournament))


def load(db: sa.Connection, tournament: str, lock: bool = False) -> Tournament:
    row, key = _found(db, _ROW.with_for_update() if lock else _ROW, tournament), {"id": tournament}
    # Entrants are only added, so those read later include all who are paired.
    boards = {(p.round, p.board): Pairing(*p) for p in db.execute(_PAIRINGS, key)}
    people = tuple(Entrant(*e) for e in db.execute(_ENTRANTS.order_by(entrants.c.number), key))
    terms = decode(row.terms, type=Terms)
    return Tournament(row.id, row.organiser, terms, bool(row.finished), people, (*boards.values(),))


def check_room(db: sa.Connection, organiser: str | None) -> None:
    own = (tournaments.c.organiser == organiser) & (tournaments.c.finished == 0)
    if (db.scalar(sa.select(sa.func.count()).where(own)) or 0) >= MOST_UNFINISHED:
        raise Refusal("refused", "tournament.unfinished", most=MOST_UNFINISHED)


def create(db: sa.Connection, new: Tournament) -> None:
    """Its organiser must be locked."""
    check_room(db, new.organiser)
    db.execute(sa.insert(tournaments).values(id=new.id, version=1, **_row(new)))


def change(db: sa.Connection, tournament: str, how: Callable[[Tournament], Tournament]) -> None:
    """With a table for each new game, so that there is never one without the other."""
    old = load(db, tournament, lock=True)
    if (new := how(old)) == old:
        return
    changed = _row(new) | {"version": tournaments.c.version + 1}
    db.execute(sa.update(tournaments).where(tournaments.c.id == old.id).values(changed))
    for entrant in set(new.entrants) - set(old.entrants):
        if entrant.number > len(old.entrants):
            db.execute(sa.insert(entrants).values(tournament_id=old.id, **asdict(entrant)))
        else:
            own = (entrants.c.tournament_id == old.id) & (entrants.c.number == entrant.number)
            db.execute(sa.update(entrants).where(own).values(asdict(entrant)))
    if new.pairings != old.pairings or new.finished != old.finished:
        _save_games(db, old, new)


def _row(tournament: Tournament) -> dict[str, Any]:
    return {
        "organiser": tournament.organiser,
        "terms": encode(tournament.terms).decode(),
        "finished": int(tournament.finished),
        "changed_at": now_here(),
    }


def _save_games(db: sa.Connection, old: Tournament, new: Tournament) -> None:
    _unlist(db, _current_tables(old) - _current_tables(new))
    rulings = {p.table: p.ruling for p in new.pairings}
    for p in sorted((p for p in old.pairings if p.table), key=lambda p: p.table or ""):
        # A game that is being played again counts for neither.
        if (ruling := rulings.get(p.table, "neither")) != p.ruling:
            own = pairings.c.table_id == p.table
            db.execute(sa.update(pairings).where(own).values(ruling=ruling))
    known = {(p.round, p.board, p.replays) for p in old.pairings}
    if added := [p for p in new.pairings if (p.round, p.board, p.replays) not in known]:
        rows = [asdict(p) | {"tournament_id": new.id, "table_id": p.table} for p in added]
        db.execute(sa.insert(pairings), [{c.name: r[c.name] for c in pairings.c} for r in rows])
        writing.add_tables(db, [_table(new, p, p.table) for p in added if p.table])


def _current_tables(tournament: Tournament) -> set[str]:
    latest = None if tournament.finished else tournament.round
    return {p.table for p in tournament.pairings if p.table and p.round == latest}


def _unlist(db: sa.Connection, tables: Collection[str]) -> None:
    """An evening would otherwise fill "My tables". Its deals stay in the history."""
    if tables:
        db.execute(sa.delete(members).where(members.c.table_id.in_(tables)))


def _table(tournament: Tournament, pairing: Pairing, table: str) -> State:
    people = map(tournament.entrant, pairing.people)
    seats = [Seat(owner=e.player, name=e.name, portrait=e.portrait) for e in people]
    return table_for(tournament.terms, table, seats, fresh())


def delete(db: sa.Connection, tournament: Tournament) -> None:
    """A game that is cut short by this is nobody's loss."""
    _unlist(db, _current_tables(tournament))
    own = deals.c.table_id.in_([p.table for p in tournament.pairings if not p.played])
    db.execute(sa.update(deals).where(own).values(to_settle=None))
    db.execute(sa.delete(tournaments).where(tournaments.c.id == tournament.id))


def profiles(db: sa.Connection, tournament: Tournament) -> dict[str, Profile]:
    keys = [entrant.player for entrant in tournament.active]
    rows = db.execute(sa.select(*players.c["key", "profile"]).where(players.c.key.in_(keys)))
    return {key: decode(profile, type=Profile) for key, profile in rows}


def lines(db: sa.Connection, keys: Collection[str], lang: str) -> list[views.TournamentLine]:
    """Those under way first, then the latest."""
    return [
        {
            "id": row.id,
            "title": views.title_of(terms := decode(row.terms, type=Terms), lang),
            "game": terms.game,
            "round": row.round or 0,
            "finished": bool(row.finished),
            "organiser": row.organiser in keys,
            "playing": bool(row.playing),
            "table": row.table_id,
            "idle": max(0, now_here() - row.changed_at) // 1000,
        }
        for row in db.execute(_LINES, {"keys": [*keys]})
    ]


def at_table(db: sa.Connection, keys: Collection[str], table: str) -> views.TournamentTable | None:
    """A table's link does not give an onlooker the tournament's."""
    row = db.execute(_AT_TABLE, {"keys": [*keys], "table": table}).first()
    if row is None:
        return None
    tournament = row.tournament_id
    return {"tournament": tournament, "round": row.round, "board": row.board, "ruling": row.ruling}


# As one of a player's belongings


def _all_of(db: sa.Connection, keys: Collection[str]) -> list[str]:
    query = sa.select(tournaments.c.id).where(_OWN).order_by(tournaments.c.id)  # against deadlock
    return list(db.scalars(query, {"keys": [*keys]}))


def move(db: sa.Connection, old: str, new: str) -> None:
    for tournament in _all_of(db, [old]):
        change(db, tournament, lambda found: entries.merge(found, old, new))


def describe(db: sa.Connection, keys: Collection[str]) -> object:
    return [to_builtins(views.view(load(db, t), "", keys, "en")) for t in _all_of(db, keys)]


def forget(db: sa.Connection, keys: Collection[str]) -> None:
    for tournament in _all_of(db, keys):
        change(db, tournament, lambda found: entries.forget(found, keys))
