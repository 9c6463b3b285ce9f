"""Who is asking, and the headers that keep a page to itself.

Any Host is served, since a server is reached by names that it cannot know. So a site that rebinds
its name to this machine can use the server as any stranger might; but it is another origin, with
no token and no link, and it cannot pass `at_this_machine`.
"""

import ipaddress
import re
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from koloda.server.middleware.forwarding import is_forwarded

_HOST = re.compile(r"(?:[A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_NOT_DOCUMENTS = (b"text/javascript", b"text/css")


def host_of(request: HTTPConnection) -> str:
    """The name and port by which the client reached the server; empty if they make no sense."""
    host = request.headers.get("host", "")
    return host.lower() if _HOST.fullmatch(host) else ""


def is_local(host: str) -> bool:
    """Whether this address, with or without a port, means the machine that uses it."""
    try:
        bare = host.count(":") > 1 and not host.startswith("[")
        name = (host if bare else urlsplit(f"//{host}").hostname or "").rstrip(".")
        if name == "localhost" or name.endswith(".localhost"):
            return True
        address = ipaddress.ip_address(name)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def from_own_page(request: HTTPConnection) -> bool:
    """A browser names the page that asks. Other clients name none, and carry no one's secrets."""
    origin, host = request.headers.get("origin"), host_of(request)
    return origin is None or (
        bool(host) and origin.lower() in (f"http://{host}", f"https://{host}")
    )


def at_this_machine(request: HTTPConnection) -> bool:
    """A tunnel or a rebound name connects from loopback too, but says another Host."""
    return (
        request.client is not None
        and is_local(request.client.host)
        and is_local(host_of(request))
        and not is_forwarded(request)
    )


def _document_headers(host: str) -> list[tuple[bytes, bytes]]:
    # Safari before 15.4 does not count a WebSocket as 'self'.
    named = host and not host.startswith("[")
    policy = _POLICY.format(sockets=f" ws://{host} wss://{host}" if named else "")
    return [
        (b"content-security-policy", policy.encode()),
        (b"referrer-policy", b"same-origin"),  # a table's link is its key
    ]


class SecurityHeadersMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message.get("headers", ()))
                # A policy binds only a document, and a first visit fetches dozens of these.
                if not dict(headers).get(b"content-type", b"").startswith(_NOT_DOCUMENTS):
                    headers += _document_headers(host_of(HTTPConnection(scope)))
                message["headers"] = headers + _HEADERS
            await send(message)

        await self._app(scope, receive, with_headers)
