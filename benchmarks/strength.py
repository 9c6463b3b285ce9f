"""How strong the bots are, on deals that no net was trained on.

python benchmarks/strength.py [yardsticks] [ladder] [alone] [--only GAME:PLAYERS ...] [--scale X]
"""

import argparse
from itertools import pairwise

from yardsticks import Lowest, LowestSolver, Sampler, TreeSearch

import koloda

SEED = 2026
YARDSTICKS = {
    "lowest": (Lowest, 82),
    "lowest + solver": (LowestSolver, 72),
    "sampler": (Sampler, 82),
    "tree search": (TreeSearch, 68),
}
# Deals for novice, casual, expert and master: the closer two levels are, the more it takes.
LADDER = {
    ("podkidnoy", 2): (200, 200, 100, 50),
    ("podkidnoy", 4): (200, 200, 50, 60),
    ("podkidnoy", 6): (200, 200, 60, 120),
    ("prostoy", 2): (200, 200, 50, 30),
    ("prostoy", 4): (200, 300, 80, 500),
    ("prostoy", 6): (300, 600, 150, 750),
    ("nine", 3): (300, 300, 2_000, 700),
    ("nine", 4): (400, 400, 1_200, 800),
    ("nine", 6): (1_500, 1_500, 2_000, 2_000),
}


def percent(estimate):
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def match(game, bots, deals, arguments, **table):
    deals = max(1, round(deals * arguments.scale))
    standings = koloda.arena(
        game, bots, deals, seed=SEED, gauntlet=True, workers=arguments.workers, **table
    )
    first, second = standings.bots
    if standings.forfeits:
        raise SystemExit(standings.forfeits[0].traceback or standings.forfeits[0].reason)
    pairing = standings.pairing(first.name, second.name)
    return pairing, f"{pairing.games} games, {1000 * first.seconds_a_move:.1f} ms a move"


def yardsticks(arguments):
    for name, (yardstick, target) in YARDSTICKS.items():
        pairing, cost = match("podkidnoy", {"master": "master", name: yardstick}, 500, arguments)
        yield f"master against {name}: {percent(pairing.score)}, target {target}%; {cost}"


def ladder(arguments):
    for (game, players), each in LADDER.items():
        if arguments.only and f"{game}:{players}" not in arguments.only:
            continue
        for (lower, higher), deals in zip(pairwise(koloda.LEVELS), each, strict=True):
            if arguments.levels and higher not in arguments.levels:
                continue
            pairing, cost = match(game, [higher, lower], deals, arguments, players=players)
            yield f"{game}, {players}: {higher} against {lower}: {percent(pairing.score)}; {cost}"


def alone(arguments):
    pairing, cost = match("podkidnoy", ["master", "casual"], 75, arguments, players=4, alone=True)
    yield f"master among three casual is the fool in {percent(pairing.lost)}, target 10%; {cost}"


def main():
    parts = {part.__name__: part for part in (yardsticks, ladder, alone)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=", ".join(parts) + "; all unless given")
    parser.add_argument("--only", nargs="+", metavar="GAME:PLAYERS", help="of the ladder")
    parser.add_argument("--levels", nargs="+", metavar="LEVEL", help="of the ladder")
    parser.add_argument("--scale", type=float, default=1, help="times the deals")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    for name in arguments.parts or parts:
        for line in parts[name](arguments):
            print(line, flush=True)


if __name__ == "__main__":
    main()
