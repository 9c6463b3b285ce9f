"""The routes for a load balancer and for Prometheus."""

import asyncio
from time import monotonic

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from koloda.server.db.store import Store
from koloda.server.http.request import PRIVATE, services_of
from koloda.server.http.router import Router
from koloda.server.middleware.forwarding import client_of, is_known
from koloda.server.middleware.origin import at_this_machine
from koloda.server.ops import metrics
from koloda.table.errors import Refusal, StoreError

_FRESH = 1.0  # seconds


class HealthCheck:
    """Anyone may ask, so the database is asked once a second at most."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, asyncio.Lock()
        self._taken, self._well = float("-inf"), False

    async def is_well(self) -> bool:
        async with self._lock:
            if monotonic() - self._taken > _FRESH:
                try:
                    await self._store.check()
                    self._well = True
                except StoreError:
                    self._well = False
                self._taken = monotonic()
            return self._well


router = Router()


@router.get("/health", "HEAD")
async def health(request: Request) -> Response:
    if not await request.app.state.health.is_well():
        raise Refusal("unavailable", "unwell")
    return JSONResponse({"status": "ok"}, headers=PRIVATE)


@router.get("/metrics")
async def read_metrics(request: Request) -> Response:
    services = services_of(request)
    named = is_known(request) and client_of(request) in services.settings.monitors
    if not (named or at_this_machine(request)):
        raise Refusal("forbidden", "not_a_monitor")
    return Response(
        metrics.report(services.figures()), headers=PRIVATE, media_type=metrics.MEDIA_TYPE
    )
