"""Put a request back as its client made it, before a proxy passed it on.

Anyone can send a forwarded header, so only those of a proxy named in the settings are read.
"""

import logging

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from koloda.server.addresses import Addresses, read_address
from koloda.server.settings import Settings, read_prefix

log = logging.getLogger(__name__)

_FORWARDED = ("forwarded", "x-forwarded-", "x-real-ip", "via")
_MOST_HOPS = 10


def client_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def prefix_of(request: HTTPConnection) -> str:
    """Where the server's root is among the client's paths."""
    return str(request.scope.get("koloda.prefix", ""))


def is_forwarded(request: HTTPConnection) -> bool:
    return any(name.startswith(_FORWARDED) for name in request.headers)


def is_known(request: HTTPConnection) -> bool:
    """Whether `client_of` is the client itself, and not a proxy that hides it."""
    return bool(request.scope.get("koloda.known", not is_forwarded(request)))


def first_stranger(peer: str, forwarded_for: str, proxies: Addresses) -> str:
    """Each proxy adds its client at the end, so all before the last stranger could be made up."""
    for hop in reversed(forwarded_for.rsplit(",", _MOST_HOPS)):
        if peer not in proxies or (address := read_address(hop)) is None:
            break
        peer = str(address)
    return peer


def restore(scope: Scope, settings: Settings) -> None:
    request = HTTPConnection(scope)
    scope["koloda.prefix"] = settings.prefix
    if client_of(request) in settings.proxies:
        _believe(scope, client_of(request), request.headers, settings)
    if scope["path"].startswith(f"{settings.prefix}/"):
        scope["path"] = scope["path"].removeprefix(settings.prefix)


def _believe(scope: Scope, peer: str, headers: Headers, settings: Settings) -> None:
    def last(name: str) -> str:
        return ",".join(headers.getlist(f"x-forwarded-{name}")).rpartition(",")[2].strip()

    if hops := ",".join(headers.getlist("x-forwarded-for")):
        scope["client"] = (first_stranger(peer, hops, settings.proxies), 0)
        scope["koloda.known"] = read_address(last("for")) is not None
    if last("proto").lower() in ("https", "wss"):
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    if not settings.prefix:
        scope["koloda.prefix"] = read_prefix(last("prefix")) or ""
    if host := last("host"):
        others = [header for header in scope["headers"] if header[0] != b"host"]
        scope["headers"] = [*others, (b"host", host.encode("latin-1"))]


class ForwardingMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings, self._mentioned = app, settings, False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, request, prefix = self._app, HTTPConnection(scope), self._settings.prefix
        peer = client_of(request)
        if not self._mentioned and is_forwarded(request) and peer not in self._settings.proxies:
            self._mentioned = True
            log.info("Ignoring forwarded headers from %s: see --proxy", peer)
        if scope["path"] == prefix:
            app = RedirectResponse(f"{prefix.rpartition('/')[2]}/")
        restore(scope, self._settings)
        await app(scope, receive, send)
