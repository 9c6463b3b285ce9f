"""How soon a crowd that seeks quick games all at once is paired, and what that does to moves.

    python benchmarks/seeks.py [--people 1000] [--db URL --processes 2]

It starts its servers on loopback, with SQLite in the system's temporary folder unless given an
empty PostgreSQL database. Each person has a connection, posts a seek, and asks about it every half
second. Meanwhile someone at a table stores one change after another.
"""

import argparse
import asyncio
import json
import secrets
import statistics
import tempfile
import threading
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter, sleep

import psutil
from crowd import server_for

ASKS_APART = 0.5


class Person:
    """With no HTTP library, since the crowd shares the machine with the server."""

    async def connect(self, port):
        self.head = f"Host: 127.0.0.1:{port}\r\nAuthorization: Bearer {secrets.token_hex(32)}\r\n"
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def ask(self, line, body=""):
        request = f"{line} HTTP/1.1\r\n{self.head}Content-Length: {len(body)}\r\n\r\n{body}"
        self.writer.write(request.encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        answer = await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        assert head.split()[1] in (b"200", b"201"), answer
        return json.loads(answer)

    async def find_table(self):
        seek = await self.ask("POST /api/seeks", '{"game": "podkidnoy"}')
        posted, asks = perf_counter(), 0
        while not seek["table"]:
            asks += 1
            await asyncio.sleep(ASKS_APART)
            seek = await self.ask(f"GET /api/seeks/{seek['id']}")
        self.writer.close()
        return seek["table"], posted, perf_counter(), asks


async def crowd(servers, people):
    everyone = [await Person().connect(servers[at % len(servers)].port) for at in range(people)]
    began = perf_counter()
    found = await asyncio.gather(*(person.find_table() for person in everyone))
    tables, posted, told, asks = zip(*found, strict=True)
    assert set(Counter(tables).values()) == {2}
    print(f"seeks stored after {max(posted) - began:.2f} s, and asked about {sum(asks)} times")
    return [at - began for at in told]


def keep_changing(client, times, stop):
    while not stop.wait(0.02):
        began = perf_counter()
        client.ask("rename", name=str(len(times)))
        times.append(perf_counter() - began)


def cpu_of(servers):
    return sum(sum(psutil.Process(server.pid).cpu_times()[:2]) for server in servers)


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--db", metavar="URL")
    parser.add_argument("--processes", type=int, default=1)
    args = parser.parse_args()
    if args.people < 2 or args.people % 2 or args.processes < 1:
        parser.error("--people must be even, and both numbers above 0")
    if args.processes > 1 and not args.db:
        parser.error("several processes need --db")

    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        folders = [Path(folder) / str(at) for at in range(args.processes)]
        lazy = {"KOLODA_TEST_LAZY": "1"}  # or loading the games would be timed too
        servers = [running.enter_context(server_for(at, args.db, **lazy)) for at in folders]
        client, times, stop = servers[0].client(), [], threading.Event()
        client.join(client.open_table("podkidnoy"))
        changing = threading.Thread(target=keep_changing, args=(client, times, stop), daemon=True)
        changing.start()
        before = cpu_of(servers)
        waits = asyncio.run(crowd(servers, args.people))
        stop.set()
        changing.join()
        busy = cpu_of(servers) - before
        sleep(1)
        before = cpu_of(servers)
        sleep(5)
        idle = (cpu_of(servers) - before) / 5
    print(f"all {args.people} knew their tables after {max(waits):.2f} s")
    print(
        f"half of them after {statistics.median(waits):.2f} s; the servers used {busy:.2f} s of CPU"
    )
    middle, longest = 1000 * statistics.median(times), 1000 * max(times)
    print(f"a change at a table took {middle:.0f} ms meanwhile, and {longest:.0f} ms at most")
    print(f"idle afterwards, the servers used {idle:.1%} of a core")


if __name__ == "__main__":
    main()
