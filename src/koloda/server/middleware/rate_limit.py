"""Every request is charged to its address and counted."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from koloda.server.addresses import site_of
from koloda.server.limiter import Limiter, TooFast
from koloda.server.middleware.forwarding import client_of
from koloda.server.middleware.refusals import refusal_response
from koloda.server.ops import metrics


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
