"""The application: its parts, their lifetime, and how a refusal is answered."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.util import find_spec

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import koloda
from koloda.server.asking import PRIVATE, Parts, lang_of
from koloda.server.guard import SafeHeaders
from koloda.server.hall import Hall
from koloda.server.kernels import Kernels
from koloda.server.limiter import Limiter, TooFast
from koloda.server.limits import Limits
from koloda.server.network import Network
from koloda.server.routes import router
from koloda.server.store import Store
from koloda.server.study import routes as study
from koloda.server.study.analysis import Analysis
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
_FEATURES = ("koloda.server.coaching",)


def create_app(store: Store, network: Network) -> FastAPI:
    kernels, analysis = Kernels(), Analysis()
    hall = Hall(store, kernels)

    @asynccontextmanager
    async def lifetime(_: FastAPI) -> AsyncIterator[None]:
        likeliest_first = sorted(koloda.GAMES, key=lambda game: not koloda.rules(game).has_fool)
        warming = asyncio.create_task(kernels.prepare_ahead(likeliest_first))
        try:
            yield
        finally:
            warming.cancel()
            analysis.close()
            kernels.close()
            hall.close()

    app = FastAPI(lifespan=lifetime, openapi_url=None, redirect_slashes=False)
    app.state.parts = Parts(store, hall, network, kernels, analysis, Limiter(Limits()))
    for name in filter(find_spec, _FEATURES):
        app.include_router(import_module(name).router)
    app.include_router(study.router)
    app.include_router(router)  # last, since it takes any path for a file's
    app.add_middleware(SafeHeaders)
    for kind in (Refusal, StoreError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, StoreError):
        refusal = Refusal("unavailable", "store")
    else:
        refusal = Refusal("not_found", "no_page")
    status = _STATUS.get(refusal.code, _REFUSED)
    again = {"retry-after": str(refusal.seconds)} if isinstance(refusal, TooFast) else {}
    return JSONResponse(refusal.to_dict(lang_of(request)), status, PRIVATE | again)
