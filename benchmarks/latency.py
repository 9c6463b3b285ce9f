"""How soon a move reaches the other players, and whether the first page waits for the compiler.

    python benchmarks/latency.py [--moves 3000] [--players 4] [--json]

It starts a real server twice, on loopback: with an empty kernel cache, and then warm. The database
lies in the system's temporary folder, or under --folder, whose disk sets the cost of a write.
"""

import argparse
import asyncio
import json
import random
import secrets
import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import Server

IDLE = 0.01  # seconds between moves, so that each meets an idle server
WARM_UP = 50  # moves that are not counted


def percentiles(seconds):
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = {"p50_ms": cuts[49], "p99_ms": cuts[98], "max_ms": max(seconds)}
    return {"count": len(seconds)} | {name: round(1000 * s, 1) for name, s in figures.items()}


def first_page_while_compiling(server, started):
    """Ask for the page over and over until all five games have compiled."""
    listening, times, host = time.perf_counter() - started, [], server.client()
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        for game in browser.get("/api/catalogue").json()["games"]:
            host.join(host.open_table(game["name"], start=True))
            while host.catch_up()["table"]["status"] == "preparing":
                sent = time.perf_counter()
                browser.get("/").raise_for_status()
                times.append(time.perf_counter() - sent)
                time.sleep(0.02)
    compiled = time.perf_counter() - started
    return {"listening_s": round(listening, 1), "compiled_s": round(compiled, 1)} | percentiles(
        times
    )


class Player:
    _ids = count()

    def __init__(self, socket):
        self.socket, self.state = socket, None

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, "id": str(next(self._ids)), **fields}))

    async def reach(self, version):
        """When the state of that version arrived."""
        while self.state is None or self.state["version"] < version:
            message = json.loads(await self.socket.recv())
            assert message["type"] != "error", message
            if message["type"] == "state":
                self.state = message
        return time.perf_counter()


async def move_times(server, players, moves):
    """From sending a move to the last of the other players' having read it."""
    tokens = [secrets.token_hex(32) for _ in range(players)]
    # A strict table does nothing by itself, so every change is one that was sent from here.
    table = server.client(tokens[0]).open_table("podkidnoy", players=players, strict=True)
    address = f"ws://127.0.0.1:{server.port}/api/tables/{table}/socket"
    seated = [Player(await connect(address, proxy=None)) for _ in tokens]
    for player, token in zip(seated, tokens, strict=True):
        await player.send("hello", protocol=1, token=token)
        await player.reach(1)
    host, chance, times = seated[0], random.Random(1), []

    async def change(player, kind, changes=1, **fields):
        version, sent = host.state["version"] + changes, time.perf_counter()
        await player.send(kind, **fields)
        arrived = await asyncio.gather(*(each.reach(version) for each in seated))
        return max(at for each, at in zip(seated, arrived, strict=True) if each != player) - sent

    for player in seated[1:]:
        await change(player, "sit")
    while len(times) < WARM_UP + moves:
        await change(host, "deal")
        for player in seated:
            value = {"commitment": host.state["deal"]["commitment"], "value": secrets.token_hex(32)}
            await change(player, "entropy", 2 if player is seated[-1] else 1, **value)
        while not host.state["deal"]["outcome"] and len(times) < WARM_UP + moves:
            await asyncio.sleep(IDLE)
            mover = next(player for player in seated if player.state["deal"]["asked"])
            deal = mover.state["deal"]
            move = [chance.choice(deal["view"]["legal_moves"])]
            at = {"deal": deal["number"], "round": deal["view"]["round"]}
            times.append(await change(mover, "move", moves=move, **at))
    for player in seated:
        await player.socket.close()
    return percentiles(times[WARM_UP:])


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--moves", type=int, default=3000)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--folder", help="where to put the database")
    parser.add_argument("--warm", action="store_true", help="skip the start with an empty cache")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()

    report = {}
    with tempfile.TemporaryDirectory(dir=args.folder) as name:
        folder = Path(name)
        env = {} if args.warm else {"KOLODA_CACHE_DIR": str(folder / "cache")}
        env["KOLODA_LIMITS"] = "off"  # or the pacing of messages would be timed too
        if not args.warm:
            started = time.perf_counter()
            with Server(folder, env=env) as server:
                report["first_page"] = first_page_while_compiling(server, started)
        with Server(folder, env=env) as server:
            host = server.client()
            for game in host.http("GET", "api/catalogue").json()["games"]:  # let them all load
                host.join(host.open_table(game["name"], start=True))
                host.until(lambda state: state["table"]["status"] != "preparing")
            host.close()
            report["move"] = asyncio.run(move_times(server, args.players, args.moves))
    if args.json:
        print(json.dumps(report, indent=2))
        return
    for what, figures in report.items():
        print(f"{what:12}" + "  ".join(f"{name} {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
