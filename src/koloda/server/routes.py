"""The HTTP routes."""

import io
from functools import cache
from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from koloda import rulebook
from koloda.errors import KolodaError
from koloda.server import catalogue, coaching
from koloda.server.asking import (
    PRIVATE,
    charge,
    game_named,
    holder_of,
    lang_of,
    parts_of,
    record_of,
)
from koloda.server.files import Content, web_file
from koloda.server.guard import at_this_machine
from koloda.table import ids
from koloda.table.refusals import Refusal
from koloda.table.showing import summary

router = APIRouter()


@cache
def _catalogue(lang: str) -> Content:
    return Content.of_json(catalogue.catalogue(lang))


@cache
def _strings(lang: str, part: str | None) -> Content:
    return Content.of_json(catalogue.strings(lang, part))


@router.get("/api/catalogue")
async def games(request: Request) -> Response:
    return _catalogue(lang_of(request)).answer(request)


@router.get("/api/strings")
async def strings(request: Request) -> Response:
    part = request.query_params.get("part")
    if part is not None and part not in catalogue.parts():
        raise Refusal("not_found", "no_page")
    return _strings(lang_of(request), part).answer(request)


@router.get("/api/rules/{game}")
async def rule_page(request: Request, game: str) -> Response:
    name = game_named(game)
    return Content.of_json(rulebook.page(name, lang_of(request))).answer(request)


@router.post("/api/tables")
async def open_table(request: Request) -> Response:
    who = holder_of(request)
    asked = await coaching.table_asked(request)
    charge(request, "table", who)
    return JSONResponse({"id": await parts_of(request).hall.open_table(who, asked)}, 201, PRIVATE)


@router.get("/api/tables")
async def my_tables(request: Request) -> Response:
    who, lang = holder_of(request), lang_of(request)
    charge(request, "list", who)
    found = await parts_of(request).store.tables_of(who)
    lines = [summary(state, who, lang) | {"updated": updated} for state, updated in found]
    return JSONResponse({"tables": lines}, headers=PRIVATE)


async def _share(request: Request, table: str) -> dict[str, Any]:
    parts = parts_of(request)
    if not (ids.ID.fullmatch(table) and await parts.store.has_table(table)):
        raise Refusal("not_found", "no_table")
    return parts.network.share(request, table, lang_of(request))


@router.get("/api/tables/{table}/share")
async def share(request: Request, table: str) -> Response:
    return JSONResponse(await _share(request, table), headers=PRIVATE)


@router.get("/api/tables/{table}/qr.svg")
async def qr_code(request: Request, table: str) -> Response:
    link = (await _share(request, table))["link"]
    if link is None:
        raise Refusal("not_found", "no_link")
    charge(request, "qr")
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", scale=8, light="#fff", omitsize=True)
    return Content.of(picture.getvalue(), "image/svg+xml").answer(request)


@router.post("/api/network")
async def open_to_home_network(request: Request) -> Response:
    holder_of(request)
    if not at_this_machine(request):
        raise Refusal("forbidden", "other_machine")
    try:
        return JSONResponse({"address": await parts_of(request).network.open()}, headers=PRIVATE)
    except KolodaError as error:
        raise Refusal("refused", error) from None


@router.get("/api/records/{deal}")
async def record(request: Request, deal: str) -> Response:
    game, text = await record_of(request, deal)
    response = Content.of(text.encode(), "application/toml; charset=utf-8").answer(request)
    response.headers["content-disposition"] = f'attachment; filename="{game}-{deal[:6]}.toml"'
    return response


@router.api_route("/{name:path}", methods=["GET", "HEAD"])
async def page(request: Request, name: str) -> Response:
    content = web_file("index.html" if not name or ids.ID.fullmatch(name) else name)
    if content is None:
        raise Refusal("not_found", "no_page")
    return content.answer(request)
