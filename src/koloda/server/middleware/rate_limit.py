"""Every request is charged to its address and counted, and a refusal has one form."""

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from koloda.locales import LANGUAGES
from koloda.server.addresses import site_of
from koloda.server.limiter import Limiter, TooFast
from koloda.server.middleware.forwarding import client_of
from koloda.server.ops import metrics
from koloda.table.errors import Refusal

PRIVATE = {"cache-control": "no-store"}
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


def lang_of(request: HTTPConnection) -> str:
    lang = request.query_params.get("lang", "")
    return lang if lang in LANGUAGES else "en"


def refusal_response(request: HTTPConnection, refusal: Refusal) -> Response:
    status = _STATUS.get(refusal.code, _REFUSED)
    again = {"retry-after": str(refusal.seconds)} if isinstance(refusal, TooFast) else {}
    return JSONResponse(refusal.to_dict(lang_of(request)), status, PRIVATE | again)


class RateLimitMiddleware:
    def __init__(self, app: ASGIApp, limiter: Limiter) -> None:
        self._app, self._limiter = app, limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, request, status = self._app, HTTPConnection(scope), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            self._limiter.charge("request", site_of(client_of(request)))
        except TooFast as refusal:
            app = refusal_response(request, refusal)
        try:
            await app(scope, receive, noting)
        finally:
            # The route's pattern: its path has a table's link in it.
            route = getattr(scope.get("route"), "path", "none")
            metrics.requests.labels(route, status).inc()
