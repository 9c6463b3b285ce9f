"""How often a child who lays any card that fits wins at Nine, against two bots of each kind.

python benchmarks/kindness.py [GAMES]
"""

import random
import sys

import koloda
from koloda.table.runtime.bots import KindBot


def share_won(opponent: koloda.Bot, games: int) -> float:
    won, child = 0, random.Random(1)
    for seed in range(games):
        game = koloda.new("nine", 3, seed=seed, dealer=seed % 3)
        while (seat := game.turn) is not None:
            moves = game.legal_moves()
            thinks = seat != 0 and len(moves) > 1
            game.play(opponent.choose(game.view(seat)) if thinks else child.choice(moves))
        assert game.result is not None
        won += 0 in game.result.winners
    return won / games


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    opponents = {level: koloda.bot(level, seed=0) for level in ("casual", "random")}
    for name, opponent in (opponents | {"kind": KindBot(0)}).items():
        print(f"{name:8}{share_won(opponent, games):.1%}")


if __name__ == "__main__":
    main()
