"""How often one casual bot loses among random ones, against the share that is its due.

python benchmarks/strength.py [--games N]
"""

import argparse

import koloda

TABLES = [
    ("podkidnoy", 2),
    ("podkidnoy", 4),
    ("prostoy", 2),
    ("prostoy", 4),
    ("nine", 3),
    ("nine", 6),
]


def share_lost(name, players, level, games):
    """From every seat in turn, a draw counting half."""
    lost = 0
    for seat in range(players):
        bots = [level if other == seat else "random" for other in range(players)]
        stats = koloda.simulate(name, games, players, bots=bots, seed=seat)
        lost += stats.losses[seat] + stats.draws / 2
    return lost / (games * players)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000, help="from each seat")
    games = parser.parse_args().games
    for name, players in TABLES:
        casual, random = (share_lost(name, players, level, games) for level in ("casual", "random"))
        print(f"{name}, {players} players: casual loses {casual:.1%}, random {random:.1%}")


if __name__ == "__main__":
    main()
