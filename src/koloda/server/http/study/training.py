"""The routes of a player's own mistakes, their habits and the drill. docs/study.md has them."""

from starlette.requests import Request
from starlette.responses import Response

import koloda
from koloda.coach.puzzles.puzzle import GAME
from koloda.server.http.request import body_of, charge, lang_of, services_of, while_connected
from koloda.server.http.router import Router
from koloda.server.http.study.answers import answer_with, zipped
from koloda.server.http.study.sources import source_of
from koloda.study import drills, mistakes, queries
from koloda.table.protocol import LARGEST_UPLOAD

router = Router()


@router.get("/api/mistakes/{deal}")
@router.post("/api/mistakes")
async def own_mistakes(request: Request, deal: str | None = None) -> Response:
    services, seat = services_of(request), queries.number_in(request.query_params, "seat")
    with queries.refusing():
        source = await source_of(request, deal)
        queries.check_reviewable(source.game, source.long)
        await services.compiler.prepare(source.game, "master")
        reviewing = services.analysis.answer_slowly(
            ("review", source.key),  # shared with the review's own route
            lambda report: koloda.review(koloda.load(source.record), progress=report),
            charge=lambda: charge(request, "review"),
        )
        review = await while_connected(request, reviewing)
        question = services.analysis.answer(
            ("mistakes", source.key, seat),
            lambda: zipped(mistakes.listed(koloda.load(source.record), review, seat)),
        )
        return answer_with(request, await while_connected(request, question))


@router.get("/api/retries/{deal}")
@router.post("/api/retries")
async def retry(request: Request, deal: str | None = None) -> Response:
    services, lang = services_of(request), lang_of(request)
    asked = mistakes.RetryQuery.read(request.query_params)
    with queries.refusing():
        source = await source_of(request, deal)
        queries.check_reviewable(source.game, source.long)
        await services.compiler.prepare(source.game, asked.level)
        question = services.analysis.answer(
            ("retry", source.key, asked, lang),
            lambda: zipped(asked.answer(source.record, lang)),
            lambda: charge(request, "hint"),
        )
        return answer_with(request, await while_connected(request, question))


@router.post("/api/habits")
async def habits(request: Request) -> Response:
    charge(request, "list")
    body = await body_of(request, LARGEST_UPLOAD)
    return answer_with(request, zipped(mistakes.habits(body, lang_of(request))))


@router.get("/api/drill")
async def drill(request: Request) -> Response:
    services, query = services_of(request), request.query_params
    asked = queries.number_in(query, "seed"), queries.number_in(query, "level", 1), lang_of(request)
    await services.compiler.prepare(GAME, drills.LEVEL)
    question = services.analysis.answer(
        ("drill", *asked), lambda: zipped(drills.drill(*asked)), lambda: charge(request, "hint")
    )
    with queries.refusing():
        return answer_with(request, await while_connected(request, question))
