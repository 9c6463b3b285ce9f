"""How soon a move reaches the other player while many tables play at once, and what it costs.

    python benchmarks/load.py --tables 1000 --seconds 60 [--against COMMIT] [--json]

It starts one server on loopback, with SQLite in the system's temporary folder. Each table has the
default settings, two clients and a move every two seconds. At the end the server is killed, and a
move is lost if it had no acknowledgement or is not in the database.

The clients ask for differences, as the page does. With --against, that commit's server is run
first, and then this one twice: for protocol 1 clients that do not ask, and for the page's.
"""

import argparse
import json
import tempfile
from pathlib import Path

from crowd import measure, server_for
from releases import source_of


def run(tables, seconds, diffs, **env):
    with tempfile.TemporaryDirectory() as folder, server_for(Path(folder), **env) as server:
        return measure([server], tables, seconds, diffs=diffs)


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--against", metavar="COMMIT", help="needs that commit's dependencies")
    parser.add_argument("--times", type=int, default=0, help="and a run with this many times more")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.tables < 1 or not 0 < args.seconds < float("inf"):
        parser.error("--tables and --seconds must be above 0")

    size, runs = (args.tables, args.seconds), {}
    if args.against:
        runs[args.against] = run(*size, False, PYTHONPATH=str(source_of(args.against)))
        runs["protocol 1"] = run(*size, False)
    runs["the page"] = run(*size, True)
    if args.times:
        runs[f"{args.times} times more"] = run(args.times * args.tables, args.seconds, True)
    first = next(iter(runs.values()))
    for report in runs.values() if len(runs) > 1 else ():
        report["cpu_ratio"] = round(report["server_ms_a_move"] / first["server_ms_a_move"], 3)
    if args.json:
        print(json.dumps(runs if len(runs) > 1 else first))
    else:
        print(" " * 18 + "".join(f"{name:>14}" for name in runs))
        for name in first:
            print(f"{name:18}" + "".join(f"{report[name]:>14}" for report in runs.values()))


if __name__ == "__main__":
    main()
