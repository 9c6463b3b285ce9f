"""Deals that are over: a table's list of them, and each one's record and proof."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from koloda.server.db.history import ended_deals
from koloda.server.http.files import Content
from koloda.server.http.request import (
    PRIVATE,
    charge,
    check_table,
    lang_of,
    player_of,
    record_of,
    services_of,
)
from koloda.server.http.router import Router
from koloda.study.queries import number_in
from koloda.table.protocol import codec
from koloda.table.views import history

router = Router()


@router.get("/api/tables/{table}/deals")
async def past_deals(request: Request, table: str) -> Response:
    me, lang = await player_of(request, "list"), lang_of(request)
    before = number_in(request.query_params, "before", history.LATEST)
    await check_table(request, table)
    found = await services_of(request).store.read(lambda db: ended_deals(db, table, before))
    body = codec.encode(history.page(found, me.keys, lang))
    return Response(body, headers=PRIVATE, media_type="application/json")


@router.get("/api/records/{deal}")
async def record(request: Request, deal: str) -> Response:
    game, text = await record_of(request, deal)
    response = Content.of(text.encode(), "application/toml; charset=utf-8").answer(request)
    response.headers["content-disposition"] = f'attachment; filename="{game}-{deal[:6]}.toml"'
    return response


@router.get("/api/records/{deal}/proof")
async def proof(request: Request, deal: str) -> Response:
    charge(request, "list")
    _, text = await record_of(request, deal)
    return Content.of_json(await asyncio.to_thread(history.proof_in, text)).answer(request)
