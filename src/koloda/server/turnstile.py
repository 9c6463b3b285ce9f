"""Every request is charged to its address and counted, and a refusal has one form."""

from fastapi import Response
from fastapi.responses import JSONResponse
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from koloda.server import metrics
from koloda.server.asking import PRIVATE, charge, lang_of
from koloda.server.limiter import TooFast
from koloda.table.journal import StoreError
from koloda.table.refusals import Refusal

_STATUS = {
    "malformed": 400,
    "token": 401,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "too_fast": 429,
    "unavailable": 503,
}
_REFUSED = 409


async def refuse(request: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, StoreError):
        refusal = Refusal("unavailable", "store")
    else:
        refusal = Refusal("not_found", "no_page")
    status = _STATUS.get(refusal.code, _REFUSED)
    again = {"retry-after": str(refusal.seconds)} if isinstance(refusal, TooFast) else {}
    return JSONResponse(refusal.to_dict(lang_of(request)), status, PRIVATE | again)


class Turnstile:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        status = 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        app, kind = self._app, scope["type"]
        try:
            if kind != "lifespan":
                charge(HTTPConnection(scope), "request" if kind == "http" else "socket")
        except TooFast as refusal:
            app = await refuse(HTTPConnection(scope), refusal)
        if kind != "http":
            return await app(scope, receive, send)
        try:
            await app(scope, receive, noting)
        finally:
            # The route's pattern: its path has a table's link in it.
            route = getattr(scope.get("route"), "path", "none")
            metrics.requests.labels(route, status).inc()
