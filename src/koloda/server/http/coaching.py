"""The coach over HTTP: hints at a table, first games, and tables that go on from a record."""

import asyncio
from functools import cache, partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import koloda
from koloda.coach import lessons
from koloda.errors import KolodaError
from koloda.server.http.files import Content
from koloda.server.http.request import (
    PRIVATE,
    body_of,
    charge,
    holder_of,
    lang_of,
    player_of,
    record_of,
    services_of,
    while_connected,
)
from koloda.server.http.router import Router
from koloda.table.core import coaching
from koloda.table.errors import Refusal
from koloda.table.ports import Compiler
from koloda.table.protocol import LARGEST, LARGEST_UPLOAD, codec, requests

router = Router()

_COACH = "master"
_LOADING = 0.7  # seconds that a hint waits for the coach's kernels before saying why it cannot


@router.post("/api/tables/{table_id}/hint")
async def hint(request: Request, table_id: str) -> Response:
    me, services = await player_of(request), services_of(request)
    await body_of(request)
    async with services.registry.visit(table_id) as table:
        await table.load_cards()
        await table.refresh()
        await services.club.bring_up_to_date(table, me)
        deal, view = table.state.deal, coaching.view_for_hint(table.state, me.key)
    assert deal is not None
    await coach_ready(services.compiler, deal.game)
    # A take-back changes the deal's id, so the id and a count of moves name one position.
    key, pay = ("hint", deal.id, view.move), partial(charge, request, "hint", me.holder)
    answer = services.analysis.answer(key, partial(koloda.hint, view), pay)
    found = (await while_connected(request, answer)).to_dict(lang_of(request))
    return JSONResponse({"deal": deal.id, "at": view.move} | found, headers=PRIVATE)


async def coach_ready(compiler: Compiler, game: str) -> None:
    try:
        await asyncio.wait_for(compiler.prepare(game, _COACH), _LOADING)
    except TimeoutError:  # the compiling goes on
        raise Refusal("unavailable", "hint_preparing") from None


@router.get("/api/lessons/{game}")
async def lesson(request: Request, game: str) -> Response:
    try:
        name = lessons.named(game)
    except KolodaError as error:
        raise Refusal("not_found", error) from None
    await services_of(request).compiler.prepare(lessons.game_of(name))
    return _lesson(name, lang_of(request)).answer(request)


@cache
def _lesson(name: str, lang: str) -> Content:
    return Content.of_json(lessons.lesson(name, lang))


async def table_asked(request: Request) -> tuple[requests.NewTable, coaching.Start | None]:
    """The body of `POST /api/tables`, with any `from` worked out as far as its first position."""
    body = await body_of(request, LARGEST_UPLOAD)
    if len(body) > LARGEST and b'"from"' not in body:
        raise Refusal("too_large", "too_large", most=LARGEST)
    sent = codec.parse(body)
    if "from" not in sent:
        return codec.read(sent, requests.NewTable), None
    asked, services = codec.read(sent, requests.NewPractice), services_of(request)
    given = coaching.point_of(asked)
    charge(request, "upload", holder_of(request))
    if isinstance(given, requests.FromRecord):
        record, games = given.record, list(koloda.GAMES)  # it may be of any
    else:
        game, record = await record_of(request, given.deal)
        games = [game]
    for game in games:
        await services.compiler.prepare(game)
    point = (record, given.after, given.seat)
    key, work = ("practice", hash(point)), partial(coaching.start_from, *point)
    if all(koloda.rules(game).skill for game in games):
        question = services.analysis.answer(key, work)
    else:  # Drunkard's record can take a second to read, and hints must not wait for that
        question = services.analysis.answer_slowly(key, lambda _: work())
    start = await while_connected(request, question)
    return coaching.table_for(asked, start), start
