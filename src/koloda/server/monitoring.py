"""The routes for a load balancer and for Prometheus."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse

from koloda.server import metrics
from koloda.server.asking import PRIVATE, parts_of
from koloda.server.forwarding import client_of, is_known
from koloda.server.guard import at_this_machine
from koloda.server.store import Store
from koloda.table.journal import StoreError
from koloda.table.refusals import Refusal

_FRESH = 1.0  # seconds


class _Pulse:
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


@asynccontextmanager
async def _lifetime(app: FastAPI) -> AsyncIterator[None]:
    store: Store = app.state.parts.store
    app.state.pulse, store.on_commit = _Pulse(store), metrics.commit_seconds.observe
    watching = asyncio.create_task(metrics.watch_the_loop())
    try:
        yield
    finally:
        watching.cancel()


router = APIRouter(lifespan=_lifetime)


@router.api_route("/health", methods=["GET", "HEAD"])
async def health(request: Request) -> Response:
    if not await request.app.state.pulse.is_well():
        raise Refusal("unavailable", "unwell")
    return JSONResponse({"status": "ok"}, headers=PRIVATE)


@router.get("/metrics")
async def read_metrics(request: Request) -> Response:
    parts = parts_of(request)
    named = is_known(request) and client_of(request) in parts.settings.monitors
    if not (named or at_this_machine(request)):
        raise Refusal("forbidden", "not_a_monitor")
    hints, reviews = parts.analysis.waiting
    figures = parts.hall.figures() | {"hints_waiting": hints, "reviews_waiting": reviews}
    return Response(metrics.report(figures), headers=PRIVATE, media_type=metrics.MEDIA_TYPE)
