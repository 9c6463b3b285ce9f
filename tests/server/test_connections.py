"""Clients that stall, never read or come in numbers, at a bare application in this process."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager, suppress

import pytest

from koloda.server import connections as bounds
from koloda.server.addresses import Addresses
from koloda.server.limits import Limits
from koloda.server.network import listener
from koloda.server.serving import http_server
from koloda.server.settings import Settings
from koloda.server.ws import socket as ws

GET = b"GET / HTTP/1.1\r\nhost: a\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\n"
UPGRADE = (
    b"GET %s HTTP/1.1\r\nhost: a\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
PING, PONG, FIRST_PIECE, NEXT_PIECE = (
    bytes([kind, 0x80, 0, 0, 0, 0]) for kind in (0x89, 0x8A, 0x01, 0x00)
)
SHORT = 0.1


def large(scope):
    return bytes(2**23 if scope["path"] == "/large" else 1)


async def accept(socket, scope):
    socket.send(large(scope))
    while (text := await socket.receive()) is not None:
        count, size = map(int, text.split())
        for _ in range(count):
            socket.send(b"x" * size)


async def application(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await asyncio.sleep(3 * SHORT if scope["path"] == "/slow" else 0)
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": large(scope)})


@asynccontextmanager
async def serving(**settings):
    held = bounds.OpenConnections(Settings(**settings))
    server = http_server(bounds.RequestTimeoutMiddleware(application), accept, held)
    sock, writers = listener("127.0.0.1", 0), []
    running = asyncio.create_task(server.serve([sock]))

    async def connect(*first):
        own = socket.socket()
        own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        own.connect(sock.getsockname())
        reader, writer = await asyncio.open_connection(sock=own)
        writer.write(b"".join(first))
        writers.append(writer)
        return reader, writer

    try:
        async with asyncio.timeout(20):
            yield connect, held
    finally:
        for writer in writers:
            writer.transport.abort()
        server.should_exit = True
        await running


async def until(holds):
    while not holds():
        await asyncio.sleep(0.002)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        GET[:-2],
        POST + b"half",
        GET + b"G",
        GET.replace(b"/ ", b"/large "),
        UPGRADE % b"/large",
    ],
    ids=["silent", "half a head", "half a body", "half a second", "unread page", "unread frames"],
)
def test_a_client_that_stalls_is_let_go(sent, monkeypatch):
    monkeypatch.setattr(bounds, "PATIENCE", 3 * SHORT)

    async def stall():
        async with serving() as (connect, held):
            await connect(sent)
            await until(lambda: held)
            await until(lambda: not held)
            return len(held)

    assert asyncio.run(stall()) == 0


def test_a_slow_answer_and_a_quiet_socket_are_not_the_clients_fault(monkeypatch):
    monkeypatch.setattr(bounds, "PATIENCE", 2 * SHORT)

    async def wait():
        async with serving() as (connect, _):
            quiet, to_quiet = await connect(UPGRADE % b"/")
            slow, _ = await connect(GET.replace(b"/ ", b"/slow "))
            status = await slow.readline()
            to_quiet.write(PING)
            await quiet.readuntil(b"\x8a\x00")
            return status

    assert asyncio.run(wait()) == b"HTTP/1.1 200 OK\r\n"


@pytest.mark.parametrize("frames", [PING * 5000, FIRST_PIECE + NEXT_PIECE * 5000], ids=len)
def test_endless_pings_or_pieces_of_a_message_end_the_connection(frames):
    async def flood():
        async with serving() as (connect, _):
            reader, writer = await connect(UPGRADE % b"/")
            await reader.readuntil(b"\r\n\r\n")
            writer.write(frames)
            with suppress(ConnectionError):
                return len(await reader.read())
            return 0

    assert asyncio.run(flood()) < 1000


@pytest.mark.parametrize("asked", [b"2000 1", b"200 10000"])
def test_a_client_that_has_stopped_reading_is_let_go_and_costs_no_more_memory(asked):
    async def fall_behind():
        async with serving() as (connect, _):
            reader, writer = await connect(UPGRADE % b"/large")
            await reader.readuntil(b"\r\n\r\n")
            writer.write(bytes([0x81, 0x80 | len(asked), 0, 0, 0, 0]) + asked)
            await asyncio.sleep(SHORT)
            await reader.readexactly(10 + 2**23)
            return await reader.readexactly(4)

    assert asyncio.run(fall_behind()) == b"\x88\x02" + (1012).to_bytes(2)


@pytest.mark.parametrize("answers", [True, False])
def test_a_silent_client_is_pinged_and_let_go_unless_it_answers(monkeypatch, answers):
    monkeypatch.setattr(ws, "_PING_EVERY", SHORT)
    monkeypatch.setattr(ws, "_PONG_WITHIN", 10 * SHORT if answers else SHORT)

    async def be_silent():
        async with serving() as (connect, _):
            reader, writer = await connect(UPGRADE % b"/")
            await reader.readuntil(b"\x89\x00")
            writer.write(PONG * answers)
            return await reader.read(4)

    assert asyncio.run(be_silent()) == (
        b"\x89\x00" if answers else b"\x88\x02" + (1011).to_bytes(2)
    )


@pytest.mark.parametrize(
    ("limits", "proxy", "status", "text"),
    [
        ("connections=1,crowd=1", "", 429, "from your network; try again later / Слишком много"),
        ("capacity=2", "127.0.0.1", 503, "The server is full; try again later / Сервер"),
        ("connections=1,crowd=1", "127.0.0.1", 200, ""),
    ],
)
def test_a_connection_too_many_is_told_so_until_another_leaves(limits, proxy, status, text):
    async def crowd():
        chosen = {"limits": Limits.read(limits), "proxies": Addresses.read(proxy, "--proxy")}
        async with serving(**chosen) as (connect, held):
            _, first = await connect()
            await (await connect(UPGRADE % b"/"))[0].readline()
            third, _ = await connect(GET if status == 200 else b"")
            assert int((await third.readuntil(b"\r\n\r\n")).split()[1]) == status
            if text:
                assert text in json.loads(await third.read())["text"]
                first.close()
                await until(lambda: len(held) == 1)
                assert b" 200 " in await (await connect(GET))[0].readline()

    asyncio.run(crowd())
