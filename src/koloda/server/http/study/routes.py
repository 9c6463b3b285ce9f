"""The routes of replays, reviews and puzzles. docs/study.md describes them."""

import gzip
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from koloda.coach import puzzles
from koloda.coach.puzzles.puzzle import GAME
from koloda.errors import IllegalMoveError, KolodaError, quoted
from koloda.server.http.files import takes_gzip
from koloda.server.http.request import PRIVATE, charge, lang_of, services_of, while_connected
from koloda.server.http.router import Router
from koloda.server.http.study.reviews import stream_review
from koloda.server.http.study.sources import source_of
from koloda.study import replays
from koloda.study.attempts import Attempt, about
from koloda.table.errors import Code, Refusal
from koloda.table.protocol import codec

router = Router()

_NUMBER = re.compile("[0-9]{1,9}")
_LONGEST_ATTEMPT = 400  # letters


@router.get("/api/replays/{deal}")
@router.post("/api/replays")
async def replay(request: Request, deal: str | None = None) -> Response:
    first = _number(request, "move") // replays.PAGE * replays.PAGE
    asked = (first, _number(request, "seat"), bool(_number(request, "open")), lang_of(request))
    with _refusing():
        source, analysis = await source_of(request, deal), services_of(request).analysis
        key = ("replay", source.key, *asked)

        def work(*_: object) -> bytes:
            return _zipped(replays.page(source.record, *asked))

        if source.long:
            question = analysis.answer_slowly(key, work, charge=lambda: charge(request, "review"))
        else:
            question = analysis.answer(key, work, lambda: charge(request, "hint"))
        return _answer(request, await while_connected(request, question))


@router.get("/api/reviews/{deal}")
@router.post("/api/reviews")
async def review(request: Request, deal: str | None = None) -> Response:
    with _refusing():
        return await stream_review(request, await source_of(request, deal))


@router.get("/api/puzzles")
async def all_puzzles(request: Request) -> Response:
    day = request.query_params.get("day")
    try:
        today = datetime.now(UTC).date() if day is None else date.fromisoformat(day)
    except ValueError:
        raise Refusal("malformed", KolodaError("study.error.day", value=quoted(day))) from None
    listed = [about(puzzle) for puzzle in puzzles.collection()]
    return _answer(request, _zipped({"today": puzzles.of_the_day(today).number, "puzzles": listed}))


@router.get("/api/puzzles/{number}")
async def attempt(request: Request, number: str) -> Response:
    services, lang, collection = services_of(request), lang_of(request), puzzles.collection()
    if not (_NUMBER.fullmatch(number) and 1 <= int(number) <= len(collection)):
        raise Refusal("not_found", KolodaError("study.error.no_puzzle"))
    written = request.query_params.get("moves", "")
    if len(written) > _LONGEST_ATTEMPT:
        raise Refusal("malformed", "field", name="moves")
    puzzle, moves = collection[int(number) - 1], tuple(filter(None, written.split(",")))
    solution = bool(_number(request, "solution"))
    await services.compiler.prepare(GAME, "master" if moves or solution else "casual")
    question = services.analysis.answer(
        ("puzzle", puzzle.number, moves, solution, lang),
        lambda: _zipped(Attempt(puzzle, lang).judge(moves, solution)),
        lambda: charge(request, "hint"),
    )
    with _refusing():
        return _answer(request, await while_connected(request, question))


@router.get("/api/site")
async def site(request: Request) -> Response:
    """The first page's link for others, since the address in a browser may open nowhere else."""
    share = services_of(request).network.share(request, "", lang_of(request))
    return JSONResponse({"link": share["link"], "reach": share["reach"]}, headers=PRIVATE)


def _number(request: Request, name: str) -> int:
    text = request.query_params.get(name, "0")
    if not _NUMBER.fullmatch(text):
        raise Refusal("malformed", "field", name=name)
    return int(text)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except KolodaError as error:
        code: Code = "illegal" if isinstance(error, IllegalMoveError) else "malformed"
        raise Refusal(code, error) from None


def _zipped(value: object) -> bytes:
    """Frames are so alike that this leaves a twentieth of them to keep and to send."""
    return gzip.compress(codec.encode(value), compresslevel=6, mtime=0)


def _answer(request: Request, body: bytes) -> Response:
    headers = PRIVATE | {"vary": "accept-encoding"}
    if takes_gzip(request.headers.get("accept-encoding", "")):
        headers["content-encoding"] = "gzip"
    else:
        body = gzip.decompress(body)
    return Response(body, headers=headers, media_type="application/json")
