"""Play real games while servers are killed, PostgreSQL restarts, and connections drop and stall.

    python benchmarks/faults.py [--faults 220] [--seed 1] [--sqlite | --simulate] [--json]

Everything is started here, on loopback. The seed fixes the faults' kinds and order, and not their
timing. With --simulate there are no
processes: the table's core runs on a virtual clock, and the seed fixes everything.
It exits with 1 if a move was lost or doubled, histories differ, or a table hung.
"""

import argparse
import asyncio
import json
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from faults.run import run
from faults.simulation import simulate
from postgres import Postgres


def for_real(args):
    with (
        tempfile.TemporaryDirectory() as folder,
        nullcontext() if args.sqlite else Postgres() as postgres,
    ):
        size = (args.processes, args.tables)
        return asyncio.run(run(Path(folder), postgres, args.faults, args.seed, *size))


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--faults", type=int, default=220)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=3)
    parser.add_argument("--tables", type=int, default=6)
    parser.add_argument("--sqlite", action="store_true", help="one process, and no PostgreSQL")
    parser.add_argument("--simulate", action="store_true", help="in memory, with no sockets")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()

    report = simulate(args.faults, args.seed, args.tables) if args.simulate else for_real(args)
    if args.json:
        print(json.dumps(report, indent=2))
    else:
        print("\n".join(f"{name:14}{value}" for name, value in report.items()))
    return 1 if report["complaints"] else 0


if __name__ == "__main__":
    sys.exit(main())
