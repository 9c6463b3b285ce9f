"""The coach over HTTP: hints at a table, first games, and tables that go on from a record."""

import asyncio
from functools import cache, partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

import koloda
from koloda.coach import lessons
from koloda.server.asking import (
    PRIVATE,
    body_of,
    charge,
    game_named,
    holder_of,
    lang_of,
    parts_of,
    record_of,
)
from koloda.server.files import Content
from koloda.server.limits import LARGEST_UPLOAD
from koloda.server.study.asking import while_connected
from koloda.table import coaching, messages, practice
from koloda.table.journal import Kernels
from koloda.table.messages import Message
from koloda.table.refusals import Refusal

router = APIRouter()

_COACH = "master"
_LOADING = 0.7  # seconds that a hint waits for the coach's kernels before saying why it cannot


@router.post("/api/tables/{table_id}/hint")
async def hint(request: Request, table_id: str) -> Response:
    who, parts = holder_of(request), parts_of(request)
    await body_of(request)
    async with parts.hall.visit(table_id) as table:
        await table.catch_up()
        deal = table.state.deal
        view = coaching.view_for_hint(deal, table.game, who)
    assert deal is not None
    await coach_ready(parts.kernels, deal.game)
    # A take-back changes the deal's id, so the id and a count of moves name one position.
    key, pay = ("hint", deal.id, view.move), partial(charge, request, "hint", who)
    answer = parts.analysis.answer(key, partial(koloda.hint, view), pay)
    found = (await while_connected(request, answer)).to_dict(lang_of(request))
    return JSONResponse({"deal": deal.id, "at": view.move} | found, headers=PRIVATE)


async def coach_ready(kernels: Kernels, game: str) -> None:
    try:
        await asyncio.wait_for(kernels.prepare(game, _COACH), _LOADING)
    except TimeoutError:  # the compiling goes on
        raise Refusal("unavailable", "hint_preparing") from None


@router.get("/api/lessons/{game}")
async def lesson(request: Request, game: str) -> Response:
    name = game_named(game)
    await parts_of(request).kernels.prepare(name)
    return _lesson(name, lang_of(request)).answer(request)


@cache
def _lesson(game: str, lang: str) -> Content:
    return Content.of_json(lessons.lesson(game, lang))


async def table_asked(request: Request) -> Message:
    """The body of `POST /api/tables`, with any `from` worked out as far as its first position."""
    body = await body_of(request, LARGEST_UPLOAD)
    if len(body) > messages.LARGEST and b'"from"' not in body:
        raise Refusal("too_large", "too_large", most=messages.LARGEST)
    sent = messages.parse(body)
    if "from" not in sent:
        return messages.read_new_table(sent)
    (asked, given), parts = messages.read_practice(sent), parts_of(request)
    charge(request, "upload", holder_of(request))
    if "record" in given:
        record, games = given["record"], list(koloda.GAMES)  # it may be of any
    else:
        game, record = await record_of(request, given["deal"])
        games = [game]
    for game in games:
        await parts.kernels.prepare(game)
    point = (record, given["after"], given["seat"])
    key, work = ("practice", hash(point)), partial(practice.start_from, *point)
    if all(koloda.rules(game).skill for game in games):
        start = parts.analysis.answer(key, work)
    else:  # Drunkard's record can take a second to read, and hints must not wait for that
        start = parts.analysis.ponder(key, lambda _: work())
    return asked | {"from": await while_connected(request, start)}
