"""Deals that are over: a table's list of them, and each one's record and proof."""

import asyncio
import tomllib

from starlette.requests import Request
from starlette.responses import Response

from koloda.server.db import history
from koloda.server.http.files import Content
from koloda.server.http.request import (
    PRIVATE,
    charge,
    check_table,
    holder_of,
    lang_of,
    record_of,
    services_of,
)
from koloda.server.http.router import Router
from koloda.table import fair
from koloda.table.errors import Refusal
from koloda.table.names import names_of
from koloda.table.protocol import answers, codec, documents

router = Router()

_LAST = 2**31 - 1


@router.get("/api/tables/{table}/deals")
async def past_deals(request: Request, table: str) -> Response:
    who, lang = holder_of(request), lang_of(request)
    charge(request, "list", who)
    before = request.query_params.get("before", str(_LAST))
    if not (before.isdecimal() and len(before) <= len(str(_LAST))):
        raise Refusal("malformed", "field", name="before")
    await check_table(request, table)
    store, last = services_of(request).store, min(int(before), _LAST)
    found = await store.read(lambda db: history.ended_deals(db, table, last))
    listed: list[documents.PastDeal] = [
        {
            "id": deal.id,
            "number": deal.number,
            "game": deal.game,
            "names": names_of(deal.seats, lang),
            "seats": [at for at, seat in enumerate(deal.seats) if seat.owner == who],
            "outcome": deal.outcome,
            "record": f"api/records/{deal.id}",
            "ended": deal.ended,
        }
        for deal in found
    ]
    body = {"deals": listed, "next": found[-1].number if len(found) == history.PAGE else None}
    return Response(codec.encode(body), headers=PRIVATE, media_type="application/json")


@router.get("/api/records/{deal}")
async def record(request: Request, deal: str) -> Response:
    game, text = await record_of(request, deal)
    response = Content.of(text.encode(), "application/toml; charset=utf-8").answer(request)
    response.headers["content-disposition"] = f'attachment; filename="{game}-{deal[:6]}.toml"'
    return response


@router.get("/api/records/{deal}/proof")
async def proof(request: Request, deal: str) -> Response:
    charge(request, "list")
    fields = await asyncio.to_thread(tomllib.loads, (await record_of(request, deal))[1])
    if (noted := fields["notes"].get(fair.NOTE)) is None:
        raise Refusal("not_found", "no_proof")
    deck, seed = fields["deck"].split(), int(str(fields["seed"]), 0)
    shown = answers.Proof(**noted, seed=f"{seed:064x}", cards=len(deck), deck=deck)
    return Content.of_json(shown).answer(request)
