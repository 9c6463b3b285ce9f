"""Whether a server's memory creeps up as one table plays deal after deal.

    python benchmarks/memory.py [--deals 80] [--rounds 4] [--against COMMIT]

It prints how many megabytes the process grew in each round of so many deals, after ten to warm up.
"""

import argparse
import tempfile
from itertools import pairwise
from pathlib import Path

import psutil
from crowd import Server
from releases import source_of
from server.tables import deal, play, seated


def growth(deals, rounds, **env):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), pace="instant", env={"KOLODA_LIMITS": "off", **env})
        with server:
            process, sizes = psutil.Process(server.pid), []
            while process.cpu_percent(2) > 3 or process.children():  # it is loading the games
                pass
            players = seated(server, "podkidnoy")
            for count in (10, *[deals] * rounds):
                for _ in range(count):
                    play(players)
                    deal(players)
                    for player in players:
                        player.heard.clear()
                sizes.append(process.memory_info().rss / 10**6)
    return [round(after - before, 1) for before, after in pairwise(sizes)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--deals", type=int, default=80)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--against", metavar="COMMIT")
    args = parser.parse_args()
    if args.against:
        source = str(source_of(args.against))
        print(args.against, growth(args.deals, args.rounds, PYTHONPATH=source))
    print("this tree", growth(args.deals, args.rounds))


if __name__ == "__main__":
    main()
