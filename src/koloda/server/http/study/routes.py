"""The routes of replays, reviews and puzzles. docs/study.md describes them."""

import hashlib

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from koloda.coach.puzzles.puzzle import GAME
from koloda.server.http.request import (
    PRIVATE,
    body_of,
    charge,
    lang_of,
    services_of,
    while_connected,
)
from koloda.server.http.router import Router
from koloda.server.http.study.answers import answer_with, zipped
from koloda.server.http.study.reviews import stream_review
from koloda.server.http.study.sources import source_of
from koloda.study import queries, real_cards, replays
from koloda.table.protocol import LARGEST_UPLOAD

router = Router()


@router.get("/api/replays/{deal}")
@router.post("/api/replays")
async def replay(request: Request, deal: str | None = None) -> Response:
    asked = (*queries.replay_page(request.query_params), lang_of(request))
    with queries.refusing():
        source, analysis = await source_of(request, deal), services_of(request).analysis
        key = ("replay", source.key, *asked)

        def work(*_: object) -> bytes:
            return zipped(replays.page(source.record, *asked))

        if source.long:
            question = analysis.answer_slowly(key, work, charge=lambda: charge(request, "review"))
        else:
            question = analysis.answer(key, work, lambda: charge(request, "hint"))
        return answer_with(request, await while_connected(request, question))


@router.get("/api/reviews/{deal}")
@router.post("/api/reviews")
async def review(request: Request, deal: str | None = None) -> Response:
    with queries.refusing():
        return await stream_review(request, await source_of(request, deal))


@router.post("/api/real-cards")
async def with_real_cards(request: Request) -> Response:
    services, lang = services_of(request), lang_of(request)
    body = await body_of(request, LARGEST_UPLOAD)
    with queries.refusing():
        asked = real_cards.read(body)
        await services.compiler.prepare(asked.game, asked.level)
        question = services.analysis.answer(
            ("real cards", hashlib.sha256(body).digest(), lang),
            lambda: zipped(real_cards.answer(asked, lang)),
            lambda: charge(request, "hint"),
        )
        return answer_with(request, await while_connected(request, question))


@router.get("/api/puzzles")
async def all_puzzles(request: Request) -> Response:
    return answer_with(request, zipped(queries.puzzle_list(request.query_params)))


@router.get("/api/puzzles/{number}")
async def attempt(request: Request, number: str) -> Response:
    services, lang = services_of(request), lang_of(request)
    asked = queries.puzzle(number, request.query_params)
    await services.compiler.prepare(GAME, asked.level)
    question = services.analysis.answer(
        ("puzzle", asked, lang),
        lambda: zipped(asked.answer(lang)),
        lambda: charge(request, "hint"),
    )
    with queries.refusing():
        return answer_with(request, await while_connected(request, question))


@router.get("/api/site")
async def site(request: Request) -> Response:
    """The first page's link for others, since the address in a browser may open nowhere else."""
    share = services_of(request).network.share(request, "", lang_of(request))
    return JSONResponse({"link": share["link"], "reach": share["reach"]}, headers=PRIVATE)
