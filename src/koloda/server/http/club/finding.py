"""Finding a game: the queue for quick games, and the list of open tables."""

import sqlalchemy as sa
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from koloda.club import matching, open_tables
from koloda.server.cluster.store import SharedStore
from koloda.server.db.club import crowds
from koloda.server.db.club.open_tables import occupied
from koloda.server.db.club.seeks import Found, Naming, Post
from koloda.server.http.request import (
    PRIVATE,
    body_of,
    charge,
    holder_of,
    lang_of,
    player_of,
    refund,
    services_of,
)
from koloda.server.http.router import Router
from koloda.table import ids
from koloda.table.errors import Refusal
from koloda.table.protocol import codec

router = Router()


def _answer(found: Found, status: int = 200) -> Response:
    row, pool = found.row, matching.pool_named(found.row.pool)
    seek: matching.Seek = {
        "id": row.id,
        "table": row.table_id,
        "game": pool.game,
        "options": pool.options,
        "players": pool.players,
        "waited": round(((row.matched_at or found.now) - row.made_at) / 1000, 1),
        "level": matching.bot_near(pool.game, row.rating),
    }
    return JSONResponse(seek, status, PRIVATE)


def _naming(request: Request, seek: str) -> Naming:
    holder = holder_of(request)
    if not ids.ID.fullmatch(seek):
        raise Refusal("not_found", "seek")
    return Naming(holder, seek)


@router.post("/api/seeks")
async def seek(request: Request) -> Response:
    holder = holder_of(request)
    asked = codec.read(codec.parse(await body_of(request)), matching.Asked)
    post = Post(holder, asked, matching.pool_for(asked), ids.new_id())
    charge(request, "table", holder)
    found = await services_of(request).matchmaker.post(post)
    if found.row.id != post.id:
        refund(request, "table", holder)
    return _answer(found, 201)


@router.get("/api/seeks/{seek}")
async def look(request: Request, seek: str) -> Response:
    return _answer(await services_of(request).matchmaker.look(_naming(request, seek)))


@router.delete("/api/seeks/{seek}")
async def cancel(request: Request, seek: str) -> Response:
    return _answer(await services_of(request).matchmaker.cancel(_naming(request, seek)))


@router.get("/api/open-tables")
async def list_open_tables(request: Request) -> Response:
    me, services, lang = await player_of(request, "list"), services_of(request), lang_of(request)
    shared = isinstance(services.store, SharedStore)
    here = [
        open_tables.Occupied(state.id, state.lobby, not state.between_deals, state.presence.people)
        for state in (() if shared else services.registry.states())
        if state.lobby.public
    ]

    def read(db: sa.Connection) -> list[open_tables.OpenTable]:
        tables = [*filter(open_tables.welcomes, occupied(db) if shared else here)]
        tables = tables[-open_tables.MOST_CONSIDERED :]
        people = crowds.identities(db, {key for table in tables for key in table.lobby.members})
        return open_tables.listed(tables, people, me, lang)

    return JSONResponse({"tables": await services.store.read(read)}, headers=PRIVATE)
