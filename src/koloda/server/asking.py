"""What any route needs of a request: the server's parts, who asks, and what they sent."""

from dataclasses import dataclass

from fastapi import Request
from starlette.requests import HTTPConnection

import koloda
from koloda.errors import KolodaError
from koloda.locales import LANGUAGES
from koloda.server import metrics
from koloda.server.addresses import site_of
from koloda.server.forwarding import client_of
from koloda.server.guard import from_own_page
from koloda.server.hall import Hall
from koloda.server.kernels import Kernels
from koloda.server.limiter import Limiter, Work
from koloda.server.network import Network
from koloda.server.settings import Settings
from koloda.server.store import Store
from koloda.server.study.analysis import Analysis
from koloda.table import ids, messages
from koloda.table.refusals import Refusal

PRIVATE = {"cache-control": "no-store"}


@dataclass(frozen=True)
class Parts:
    store: Store
    hall: Hall
    network: Network
    kernels: Kernels
    analysis: Analysis
    limiter: Limiter
    settings: Settings


def parts_of(request: HTTPConnection) -> Parts:
    parts: Parts = request.app.state.parts
    return parts


def lang_of(request: HTTPConnection) -> str:
    lang = request.query_params.get("lang", "")
    return lang if lang in LANGUAGES else "en"


def holder_of(request: HTTPConnection) -> str:
    """A form on another site cannot send this header, so no page can ask in someone's name."""
    if not from_own_page(request):
        raise Refusal("forbidden", "other_site")
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return ids.holder_of(token if scheme.lower() == "bearer" else None)


async def body_of(request: Request, most: int = messages.LARGEST) -> bytes:
    def bear(size: int) -> None:
        if size > most:
            metrics.limited("size")
            why = "too_large" if most == messages.LARGEST else "limit.upload"
            raise Refusal("too_large", why, most=most, kib=most // 1024)

    bear(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        bear(len(body))
    return bytes(body)


def game_named(name: str) -> str:
    """By any of its names, as in a path."""
    try:
        return koloda.rules(name).name
    except KolodaError as error:
        raise Refusal("not_found", error) from None


async def record_of(request: HTTPConnection, deal: str) -> tuple[str, str]:
    """Its game and text. Only a deal that is over has one, so one in play looks like none."""
    found = await parts_of(request).store.record(deal) if ids.ID.fullmatch(deal) else None
    if found is None:
        raise Refusal("not_found", "no_record")
    return found


def charge(request: HTTPConnection, work: Work, who: str | None = None) -> None:
    """Count this against the token's holder, if any, and the address; or refuse it."""
    parts_of(request).limiter.charge(work, site_of(client_of(request)), who)
