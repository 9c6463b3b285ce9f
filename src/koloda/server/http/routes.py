"""The HTTP routes."""

import io
from functools import cache

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from koloda import catalogue, rulebook
from koloda.errors import KolodaError
from koloda.server.db.schema import HOME_NETWORK
from koloda.server.http import coaching, links, site
from koloda.server.http.files import Content, web_file
from koloda.server.http.request import (
    PRIVATE,
    charge,
    check_table,
    game_named,
    holder_of,
    lang_of,
    player_of,
    services_of,
)
from koloda.server.http.router import Router
from koloda.server.middleware.origin import at_this_machine
from koloda.table import ids
from koloda.table.core.commands import Store
from koloda.table.core.requests import new_table
from koloda.table.errors import Refusal
from koloda.table.protocol import requests
from koloda.table.protocol.documents import Share
from koloda.table.protocol.fields import Id, Name
from koloda.table.runtime.table import fresh
from koloda.table.views.frame import listed
from koloda.table.views.reader import Reader

router = Router()


@cache
def _catalogue(lang: str, own_bots: tuple[str, ...]) -> Content:
    return Content.of_json(catalogue.catalogue(lang, own_bots))


@cache
def _strings(lang: str, part: str | None) -> Content:
    return Content.of_json(catalogue.strings(lang, part))


@router.get("/api/catalogue")
async def games(request: Request) -> Response:
    return _catalogue(lang_of(request), tuple(services_of(request).settings.bots)).answer(request)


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
    me = await player_of(request)
    asked, start = await coaching.table_asked(request)
    charge(request, "table", me.holder)
    if me.profile.name_locked:
        asked.name = Name(me.profile.name)
    state = new_table(ids.new_id(), me.key, asked, fresh(), start)
    await services_of(request).store.save(Store(None, state))
    return JSONResponse({"id": state.id}, 201, PRIVATE)


@router.get("/api/tables")
async def my_tables(request: Request) -> Response:
    me, lang = await player_of(request, "list"), lang_of(request)
    lines = [
        listed(state, updated, next(key for key in me.keys if key in state.lobby.members), lang)
        for state, updated in await services_of(request).store.tables_of(*me.keys)
    ]
    return JSONResponse({"tables": lines}, headers=PRIVATE)


@router.delete("/api/tables/{table_id}")
async def leave_table(request: Request, table_id: str) -> Response:
    """Take it off "My tables", as `leave` does. It stays for the others."""
    me = await player_of(request, "socket")
    async with services_of(request).registry.visit(table_id) as table:
        await table.refresh()
        await services_of(request).club.bring_up_to_date(table, me)
        if me.key in table.state.lobby.members:
            await table.obey(Reader(me.key), requests.Leave(Id(ids.new_id())))
    return JSONResponse({}, headers=PRIVATE)


async def _share(request: Request, table: str) -> Share:
    await check_table(request, table)
    return services_of(request).network.share(request, table, lang_of(request))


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
@router.delete("/api/network")
async def home_network(request: Request) -> Response:
    """Open to it or close, from now on and at every start."""
    holder_of(request)
    if not at_this_machine(request):
        raise Refusal("forbidden", "other_machine")
    services, wanted = services_of(request), request.method == "POST"
    try:
        address = await services.network.open() if wanted else None
    except KolodaError as error:
        raise Refusal("refused", error) from None
    await services.store.mark(HOME_NETWORK, wanted)
    if not wanted:
        services.network.close()
    return JSONResponse({"address": address}, headers=PRIVATE)


@router.get("/{name:path}", "HEAD")
async def page(request: Request, name: str) -> Response:
    file = "index.html" if not name or ids.ID.fullmatch(name) else name
    content = web_file(file)
    if content and file == "index.html" and services_of(request).settings.site:
        content = site.offering_it(content)
    answer = content.answer(request) if content else links.to_the_table(request, name)
    if answer is None:
        raise Refusal("not_found", "no_page")
    return answer
