"""Whose word is taken for a client's address, scheme, host and path."""

import asyncio

import pytest
from starlette.requests import HTTPConnection

from koloda.server.addresses import Addresses
from koloda.server.middleware.forwarding import ForwardingMiddleware, client_of, is_known
from koloda.server.network import Network
from koloda.server.settings import Settings

PROXY, STRANGER, CLIENT = "10.0.0.2", "198.51.100.7", "203.0.113.5"
ALL = {"for": CLIENT, "proto": "https", "host": "cards.test", "prefix": "/club/"}


def arrives(peer, forwarded, path="/", prefix=""):
    """The request as the routes get it, or else what was sent back."""
    seen = []

    async def keep(what, *_):
        seen.append(what)

    headers = [(f"x-forwarded-{name}".encode(), text.encode()) for name, text in forwarded.items()]
    scope = {"type": "http", "scheme": "http", "path": path, "client": (peer, 1)}
    settings = Settings(proxies=Addresses.read("10.0.0.0/24, localhost", "--proxy"), prefix=prefix)
    scope["headers"] = [(b"host", b"inner.test"), *headers]
    asyncio.run(ForwardingMiddleware(keep, settings)(scope, None, keep))
    return HTTPConnection(scope) if seen[0] is scope else seen[0]


def link(request):
    return Network("127.0.0.1", 8036).share(request, "table", "en")["link"]


def test_a_named_proxy_is_believed():
    request = arrives(PROXY, ALL)
    assert (client_of(request), is_known(request)) == (CLIENT, True)
    assert link(request) == "https://cards.test/club/table"


def test_nobody_else_is():
    request = arrives(STRANGER, ALL)
    assert (client_of(request), is_known(request)) == (STRANGER, False)
    assert link(request) == "http://inner.test/table"


@pytest.mark.parametrize(
    ("hops", "client"),
    [
        (f"127.0.0.1, {CLIENT}", CLIENT),
        (f"{STRANGER}, {CLIENT}, 10.0.0.9", CLIENT),
        (f"nonsense, {CLIENT}:4711", CLIENT),
        ("[2001:db8::1]:4711", "2001:db8::1"),
        (f"{CLIENT}, unknown", PROXY),
    ],
)
def test_what_a_client_adds_before_its_own_address_is_ignored(hops, client):
    assert client_of(arrives(f"::ffff:{PROXY}", {"for": hops})).removeprefix("::ffff:") == client


@pytest.mark.parametrize(
    ("path", "routed"),
    [("/a/cards/health", "/health"), ("/health", "/health"), ("/a/cardsharp", "/a/cardsharp")],
)
def test_a_proxy_may_pass_the_prefix_on_or_cut_it_off(path, routed):
    request = arrives(PROXY, {}, path, prefix="/a/cards")
    assert (request.scope["path"], link(request)) == (routed, "http://inner.test/a/cards/table")


def test_the_prefix_without_its_slash_leads_to_the_page():
    assert (b"location", b"cards/") in arrives(PROXY, {}, "/a/cards", prefix="/a/cards")["headers"]
