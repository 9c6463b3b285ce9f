"""A review, with its progress, as lines of JSON in one response, which any process can give."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

import koloda
from koloda.server.http.request import PRIVATE, charge, lang_of, services_of
from koloda.server.http.study.sources import Source
from koloda.study.frames import Json
from koloda.study.queries import check_reviewable
from koloda.table.errors import Refusal
from koloda.table.protocol import codec

_TICK = 0.1  # seconds between lines at least
_SILENCE = 5.0  # and at most, or a proxy might hang up


async def stream_review(request: Request, source: Source) -> Response:
    check_reviewable(source.game, source.long)
    lines = _lines(request, source)
    first = await anext(lines)  # a refusal that comes at once can still have its status

    async def body() -> AsyncIterator[bytes]:
        async with aclosing(lines):
            yield _line(first)
            try:
                async for line in lines:
                    yield _line(line)
            except Refusal as refusal:
                yield _line({"error": refusal.to_dict(lang_of(request))})

    headers = PRIVATE | {"x-accel-buffering": "no"}
    return StreamingResponse(body(), headers=headers, media_type="application/x-ndjson")


def _line(value: Json) -> bytes:
    return codec.encode(value) + b"\n"


async def _lines(request: Request, source: Source) -> AsyncGenerator[Json, None]:
    services, state = services_of(request), dict[str, object](stage="preparing")

    async def review() -> Json:
        await services.compiler.prepare(source.game, "master")
        state.update(stage="waiting")
        found = await services.analysis.answer_slowly(
            ("review", source.key),
            lambda report: koloda.review(koloda.load(source.record), progress=report),
            lambda done, total: state.update(stage="working", done=done, total=total),
            lambda: charge(request, "review"),
        )
        return {"review": found.to_dict(lang_of(request))}

    task = asyncio.create_task(review())
    told, when = None, 0.0
    try:
        while not (await asyncio.wait([task], timeout=_TICK))[0]:
            if state != told or time.monotonic() > when + _SILENCE:
                told, when = dict(state), time.monotonic()
                yield told
        yield task.result()
    finally:
        task.cancel()
