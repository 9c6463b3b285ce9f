"""The application: its parts, their lifetime, and the way that a request takes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect

import koloda
from koloda.server import coaching, monitoring, routes
from koloda.server.asking import Parts
from koloda.server.forwarding import Forwarding
from koloda.server.guard import SafeHeaders
from koloda.server.hall import Hall
from koloda.server.kernels import Kernels
from koloda.server.limiter import Limiter
from koloda.server.network import Network
from koloda.server.settings import Settings
from koloda.server.sockets import Sockets
from koloda.server.store import Store
from koloda.server.study import routes as study
from koloda.server.study.analysis import Analysis
from koloda.server.sweeping import keep_sweeping
from koloda.server.turnstile import Turnstile, refuse
from koloda.table.journal import StoreError
from koloda.table.refusals import Refusal


def create_app(store: Store, network: Network, settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    kernels, analysis = Kernels(), Analysis()
    hall = Hall(store, kernels, settings.keep_days, settings.keep_records_days)

    @asynccontextmanager
    async def lifetime(_: FastAPI) -> AsyncIterator[None]:
        likeliest_first = sorted(koloda.GAMES, key=lambda game: not koloda.rules(game).has_fool)
        warming = asyncio.create_task(kernels.prepare_ahead(likeliest_first))
        sweeping = asyncio.create_task(keep_sweeping())
        try:
            async with hall.running():
                yield
        finally:
            warming.cancel()
            sweeping.cancel()
            analysis.close()
            kernels.close()

    way_in = [Middleware(Forwarding, settings), Middleware(SafeHeaders), Middleware(Turnstile)]
    way_in.append(Middleware(Sockets))
    app = FastAPI(lifespan=lifetime, middleware=way_in, openapi_url=None, redirect_slashes=False)
    limiter = Limiter(settings.limits)
    app.state.parts = Parts(store, hall, network, kernels, analysis, limiter, settings)
    for module in (monitoring, coaching, study, routes):  # the last takes any path for a file's
        app.include_router(module.router)
    for kind in (Refusal, StoreError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, refuse)
    return app
