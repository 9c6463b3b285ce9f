"""How soon a move reaches the other player while many tables play at once.

    python benchmarks/load.py --tables 1000 --seconds 60 [--json]

It starts one server on loopback, with SQLite in the system's temporary folder. Each table has two
clients and a move every two seconds. At the end the server is killed, and a move is lost if it had
no acknowledgement or is not in the database. Without --json it also prints memory and CPU.
"""

import argparse
import json
import tempfile
from pathlib import Path

from crowd import measure, server_for


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.tables < 1 or not 0 < args.seconds < float("inf"):
        parser.error("--tables and --seconds must be above 0")

    with tempfile.TemporaryDirectory() as folder, server_for(Path(folder)) as server:
        report = measure([server], args.tables, args.seconds)
    if args.json:
        print(json.dumps({name: report[name] for name in ("moves", "lost", "p99_ms")}))
    else:
        print("\n".join(f"{name:18}{value}" for name, value in report.items()))


if __name__ == "__main__":
    main()
