"""Messages, forwarded headers and settings."""

import asyncio
import ipaddress
import json
import re

import msgspec
from fuzz.fuzzing import anything, examples, made_of, read_or_refused, spoil
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import HTTPConnection
from table.bench import opened

from koloda.server.addresses import Addresses, site_of
from koloda.server.limiter import Limiter
from koloda.server.limits import Limits
from koloda.server.middleware.forwarding import ForwardingMiddleware, client_of
from koloda.server.middleware.origin import at_this_machine
from koloda.server.network import Network
from koloda.server.settings import Settings, read_prefix
from koloda.table.protocol import codec

GOOD = [
    {"type": "hello", "protocol": 1, "lang": "ru", "packed": True},
    {"type": "move", "id": "a", "deal": 1, "round": 0, "moves": ["7H", "done"], "on": "6H"},
    {"type": "rename", "id": "a", "name": "Маша", "seat": 0},
    {"type": "entropy", "id": "a", "commitment": "0" * 64, "value": "f" * 64},
    {"type": "setup", "id": "a", "game": "nine", "players": 4, "options": {"opens": "9D"}},
    {"game": "durak", "name": "Masha", "options": {"cards": 24, "teams": False}, "start": True},
]
ADDRESSES = ["10.0.0.2", "127.0.0.1", "203.0.113.5", "::1", "::ffff:", "2001:db8::", "%eth0", "/8"]
ADDRESSES += [",", ", ", "[", "]", ":", ":80", "/", "..", "cards", "localhost", "https", "@", "?"]


@examples(80)
@given(st.sampled_from(GOOD), st.data())
def test_a_spoilt_message_is_refused_or_can_be_stored_and_sent_on(good, data):
    text = json.dumps(spoil(data.draw, good, anything))
    if data.draw(st.integers(0, 4)) == 4:
        at = data.draw(st.integers(0, len(text)))
        text = text[:at].encode() + data.draw(st.binary(max_size=3)) + text[at + 1 :].encode()
    if (sent := read_or_refused(codec.parse, text)) is None:
        return
    kept = [codec.id_of(text), read_or_refused(codec.decode, text)]
    assert kept[1] == read_or_refused(codec.read_request, sent)
    if hello := read_or_refused(codec.read_hello, sent):
        kept.append(hello.lang)
    if state := read_or_refused(lambda: opened(**sent)):
        kept.append(state.lobby)
    if hasattr(kept[1], "options"):
        kept[1].options = {}  # a table reads them, as `opened` did
    kept = msgspec.to_builtins(kept, enc_hook=str)
    assert b"\\u0000" not in json.dumps(kept, ensure_ascii=False, allow_nan=False).encode()


@examples(80)
@given(
    st.sampled_from(["10.0.0.2", "198.51.100.7"]),
    st.lists(
        st.tuples(st.sampled_from(["for", "host", "proto", "prefix"]), made_of(ADDRESSES, 5)),
        max_size=4,
    ),
)
def test_forwarded_headers_give_an_address_and_a_plain_link(peer, forwarded):
    async def application(*_):
        pass

    headers = [(f"x-forwarded-{n}".encode(), v.encode(errors="replace")) for n, v in forwarded]
    scope = {"type": "http", "scheme": "http", "path": "/", "client": (peer, 1)}
    scope["headers"] = [(b"host", b"cards.test"), *headers]
    settings = Settings(proxies=Addresses.read("10.0.0.0/8", "--proxy"))
    asyncio.run(ForwardingMiddleware(application, settings)(scope, None, None))
    request = HTTPConnection(scope)
    link = Network("127.0.0.1", 8036).share(request, "table", "en")["link"]
    assert ipaddress.ip_network(site_of(client_of(request))) and not at_this_machine(request)
    assert link is None or re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/table", link, re.A)
    if peer not in settings.proxies:
        assert (client_of(request), link) == (peer, "http://cards.test/table")


@examples(50)
@given(made_of([*ADDRESSES, "crowd=", "messages=", "off", "0", "7", "²", "٣", "9" * 9], 4))
def test_a_setting_is_refused_or_works(text):
    if limits := read_or_refused(Limits.read, text):
        assert Limiter(limits).pace("address", "anna", 1) <= 0
    if ranges := read_or_refused(Addresses.read, text, "--proxy"):
        assert "nonsense" not in ranges
    assert "/.." not in (read_prefix(text) or "")
