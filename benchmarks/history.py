"""Whether a player's history, statistics and the leaderboard slow down as deals pile up.

    python benchmarks/history.py [--deals 100000 1000000] [--postgres]

One deal in ten is one player's, and the rest are among 20,000 others, half of them public. The rows
are written in bulk, and every tally is as large as one can be. It asks a server on loopback.
"""

import argparse
import random
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
from crowd import Server
from msgspec.json import encode
from postgres import Postgres

from koloda.club.players import Profile
from koloda.club.results import Place, Result
from koloda.club.tally import DAY, count_in
from koloda.server.cluster.store import open_store
from koloda.server.db.club import players, results
from koloda.server.db.club.schema import played
from koloda.server.db.club.schema import results as stored
from koloda.table import ids

TOKEN = "k" * 32
OTHERS, _AT_A_TIME, _ASKED = 20_000, 20_000, 40
KEYS = [ids.holder_of(TOKEN), *(f"{number:064x}" for number in range(OTHERS))]
GAMES = ("podkidnoy",) * 8 + ("prostoy", "nine")
ROUTES = {
    "games": "me/games",
    "games, far back": f"me/games?before={DAY}-a",
    "games, lost": "me/games?result=loss",
    "games, none found": "me/games?game=akulina&result=draw",
    "statistics": "me/statistics",
    "me": "me",
    "leaderboard": "leaderboards/podkidnoy",
}


def deal(chance, number, apart=1000):
    pair = [KEYS[0] if number % 10 == 0 else chance.choice(KEYS[1::2]), chance.choice(KEYS[2::2])]
    chance.shuffle(pair)
    places = Place("win", pair[0], name="Anna"), Place("loss", pair[1], name="Boris")
    name = ids.id_from(chance.randbytes(16))
    return Result(name, name, chance.choice(GAMES), number * apart, places, rated=True)


def fill(db, first, last):
    chance = random.Random(first)
    with closing(open_store(str(db))) as store:
        for start in range(first, last, _AT_A_TIME):
            deals = [deal(chance, n) for n in range(start, min(last, start + _AT_A_TIME))]
            with store.engine.begin() as connection:
                rows = [{"deal_id": d.deal, "result": encode(d).decode()} for d in deals]
                connection.execute(stored.insert(), rows)
                rows = [results.played_row(d, who) for d in deals for who in d.people]
                connection.execute(played.insert(), rows)
        if not first:
            with store.engine.begin() as connection:
                add_players(connection, chance)


def add_players(db, chance):
    """The keen player's tallies are as large as one can be, and everyone has a copy of one."""
    tallies = {}
    count_in([deal(chance, 10 * number, DAY // 100) for number in range(6000)], tallies)
    keen = {key: tally for key, tally in tallies.items() if key[0] == KEYS[0]}
    profiles = {key: Profile(f"P{at}", public=at % 2 == 0) for at, key in enumerate(KEYS)}
    players.lock(db, profiles)
    results.save_tallies(db, keen, profiles)
    for start in range(1, OTHERS, 1000):
        copies = {(key, "podkidnoy"): keen[KEYS[0], "podkidnoy"] for key in KEYS[start:][:1000]}
        results.save_tallies(db, copies, profiles)


def timings(server):
    headers = {"authorization": f"Bearer {TOKEN}"}
    with httpx.Client(base_url=f"{server.url}/api/", headers=headers, trust_env=False) as client:
        for name, path in ROUTES.items():
            times = []
            for _ in range(_ASKED):
                began = time.perf_counter()
                client.get(path).raise_for_status()
                times.append(1000 * (time.perf_counter() - began))
            yield name, statistics.median(times), max(times[1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--deals", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--postgres", action="store_true")
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        db = stack.enter_context(Postgres()).new_database() if args.postgres else folder / "k.db"
        first = {}
        for had, deals in zip([0, *args.deals], args.deals, strict=False):
            fill(db, had, deals)
            with Server(folder, "--limits", "off", db=db, lazy=True) as server:
                for name, median, longest in timings(server):
                    ratio = median / first.setdefault(name, median)
                    print(f"{deals:>9} {name:18} {median:4.1f} ms ({ratio:.2f}×), to {longest:.1f}")


if __name__ == "__main__":
    main()
