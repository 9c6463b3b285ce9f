"""Play is not stopped to collect garbage, and none piles up for that."""

import asyncio
import gc
import json
import weakref
from collections import Counter
from contextlib import closing, suppress
from functools import partial

import httpx
import pytest
from table.memory import Compiler
from table.people import in_a_loop
from websockets.asyncio.client import connect

from koloda.server import registry, services
from koloda.server.cluster.store import open_store
from koloda.server.connections import OpenConnections
from koloda.server.http.app import create_app
from koloda.server.network import Network, listener
from koloda.server.ops import garbage
from koloda.server.serving import http_server
from koloda.server.settings import Settings
from koloda.server.ws import session


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def only_when_told():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    ("connections", "growth", "collected"),
    [(5, 30_000, False), (5, 90_000, True), (0, 0, False), (0, 30_000, True)],
    ids=["busy", "busy and far too large", "idle", "idle and grown"],
)
def test_old_objects_are_looked_through_only_when_idle_or_far_too_many(
    monkeypatch, connections, growth, collected
):
    for name, value in {"TICK": 0, "TICKS_A_CHECK": 1, "A_CONNECTION": 10}.items():
        monkeypatch.setattr(garbage, f"_{name}", value)
    monkeypatch.setattr(garbage, "_SOME_GROWTH", 20_000)
    monkeypatch.setattr(garbage, "_MUCH_GROWTH", 60_000)

    async def ticks():
        for _ in range(4):
            await asyncio.sleep(0)

    async def serve():
        collecting, knot = asyncio.create_task(garbage.keep_collecting(lambda: connections)), Knot()
        await ticks()
        old, young, knot = weakref.ref(knot), weakref.ref(Knot()), None
        grown = [object() for _ in range(growth)]
        await ticks()
        assert (young(), old() is None, len(grown)) == (None, collected, growth)
        collecting.cancel()

    asyncio.run(serve())


async def visit(port):
    """A page, a table, some moves against a bot, a refusal, and an end with no goodbye."""
    token = "a" * 32
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as web:
        await web.get("/")
        asked = {"game": "podkidnoy", "start": True, "pace": "instant"}
        made = await web.post(
            "/api/tables", json=asked, headers={"authorization": f"Bearer {token}"}
        )
    address = f"ws://127.0.0.1:{port}/api/tables/{made.json()['id']}/socket"
    async with connect(address, proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": token}))
        async for text in socket:
            if not (deal := json.loads(text).get("deal")):
                continue
            message = {"type": "entropy", "commitment": deal["commitment"], "value": "0" * 64}
            if view := deal["view"]:
                message = {"type": "move", "deal": 1, "round": view["round"]}
                message["moves"] = view["legal_moves"][:1]  # which is refused if there is none
                if view["move"] > 8:
                    return socket.transport.abort()
            await socket.send(
                json.dumps(message | {"id": str(len(text)) + str(view and view["move"])})
            )
    raise AssertionError("the server hung up")


@in_a_loop
async def test_a_visit_leaves_no_cycle_that_was_alive_long_enough_to_be_frozen(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(registry, "_LINGER", 0)
    monkeypatch.setattr(services, "Compiler", Compiler)
    sock, settings = listener("127.0.0.1", 0), Settings()
    with closing(open_store(str(tmp_path / "koloda.db"))) as store:
        parts = services.Services(store, Network(*sock.getsockname()), settings)
        connections = OpenConnections(settings)
        server = http_server(create_app(parts), partial(session.accept, parts), connections)
        running = asyncio.create_task(server.serve([sock]))
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            await visit(sock.getsockname()[1])
            while len(connections) or parts.registry.figures()["tables"]:
                await asyncio.sleep(0.01)
            gc.collect()
            kinds = Counter(f"{type(each).__module__}.{type(each).__name__}" for each in gc.garbage)
        finally:
            gc.set_debug(0)
            gc.garbage.clear()
            server.should_exit = True
            with suppress(asyncio.CancelledError):
                await running
    lasting = ("koloda.", "uvicorn.", "websockets.server")
    assert [kind for kind in kinds if kind.startswith(lasting)] == []
