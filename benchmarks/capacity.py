"""The load of benchmarks/load.py in other conditions. It prints a line of JSON for each run.

python benchmarks/capacity.py --tables 1500 2000 2500     # the most that a process holds
python benchmarks/capacity.py --tables 500 --masters 0 50 # beside tables against master
python benchmarks/capacity.py --tables 500 --stored 2000 20000
python benchmarks/capacity.py --tables 300 --postgres 2   # each player on another process
"""

import argparse
import json
import random
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path

import msgspec
from crowd import measure, server_for
from postgres import Postgres
from table.bench import opened

import koloda
from koloda.server.cluster.store import open_store
from koloda.server.db import schema
from koloda.table import ids

_AT_A_TIME = 500


def fill(db, games):
    """So many copies of one finished game, each at a table of its own, with a row for each move."""
    game, bot, chance = koloda.new("podkidnoy", seed=1), koloda.bot("casual"), random.Random(1)
    while game.turn is not None:
        game.play(bot.choose(game.view(game.turn)))
    state, record, now = (
        opened(game="podkidnoy", start=True),
        game.record(),
        int(time.time() * 1000),
    )
    parts = [msgspec.json.encode(part).decode() for part in (state.lobby, state.score, state.deal)]
    with closing(open_store(str(db))) as store:
        for done in range(0, games, _AT_A_TIME):
            rows = {
                table: [] for table in (schema.tables, schema.members, schema.deals, schema.changes)
            }
            for _ in range(min(_AT_A_TIME, games - done)):
                table, deal = ids.new_id(), ids.new_id()
                holders = [chance.randbytes(32).hex() for _ in range(2)]
                rows[schema.tables].append((table, *parts, now, now))
                rows[schema.members] += [(table, who) for who in holders]
                rows[schema.deals].append((deal, table, 1, game.name, now, now, "{}", record, "[]"))
                for number, move in enumerate(game.moves, 1):
                    landed, receipt = (
                        (deal, json.dumps([move]), None),
                        (holders[move[0]], f"{number:020}"),
                    )
                    rows[schema.changes].append((table, number, now, 1, "{}", *landed, *receipt))
            with store.engine.begin() as connection:
                for kind, values in rows.items():
                    named = [dict(zip(kind.columns.keys(), row, strict=True)) for row in values]
                    connection.execute(kind.insert(), named)


def run(tables, seconds, masters, stored, processes):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        db = stack.enter_context(Postgres()).new_database() if processes else folder / "koloda.db"
        report = {"tables": tables, "masters": masters, "stored": stored, "postgres": processes}
        fill(db, stored)
        began = time.perf_counter()
        servers = [stack.enter_context(server_for(folder, db))]
        report["start_s"] = round(time.perf_counter() - began, 2)
        for number in range(1, processes):
            servers.append(stack.enter_context(server_for(folder / str(number), db)))
        if not processes:
            report["db_mb"] = round(db.stat().st_size / 10**6)
        return report | measure(servers, tables, seconds, masters)


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--tables", type=int, nargs="+", default=[1000])
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--masters", type=int, nargs="+", default=[0], help="more tables")
    parser.add_argument("--stored", type=int, nargs="+", default=[0], help="games, beforehand")
    parser.add_argument("--postgres", type=int, nargs="+", default=[0], help="server processes")
    args = parser.parse_args()
    for tables, *conditions in product(args.tables, args.masters, args.stored, args.postgres):
        print(json.dumps(run(tables, args.seconds, *conditions)), flush=True)


if __name__ == "__main__":
    main()
