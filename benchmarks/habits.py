"""Whether the habit planted in a player is the one that is named, and master is given none.

python benchmarks/habits.py [GAMES]
"""

import random
import sys
from collections.abc import Callable

import koloda
from koloda.coach.habits import Reviewed, costliest
from koloda.coach.mistakes import mistakes_in
from koloda.games.fool.spending import is_trump

Vice = Callable[[koloda.View, koloda.Move], bool]

_LAPSES = 0.4  # of the decisions at which the habit has a move
_PLANTED: dict[str, Vice] = {
    "none": lambda view, move: False,
    "fool.early_trumps": lambda view, move: bool(
        move.card and view.table["pack"] and is_trump(view, move.card)
    ),
    "fool.taking": lambda view, move: move == "take",
    "podkidnoy.not_throwing_in": lambda view, move: move == "pass",
}


def reviewed(vice: Vice, seed: int) -> Reviewed:
    game, chance = koloda.new("podkidnoy", seed=seed), random.Random(seed)
    bots = koloda.bot("master", seed, work=20_000), koloda.bot("casual", seed)
    while (seat := game.turn) is not None:
        view = game.view(seat)
        tempting = [move for move in view.legal_moves() if seat == 0 and vice(view, move)]
        lapses = tempting and chance.random() < _LAPSES
        game.play(chance.choice(tempting) if lapses else bots[seat].choose(view))
    return mistakes_in(game, koloda.review(game), 0)


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 20
    for planted, vice in _PLANTED.items():
        habits = costliest({str(seed): reviewed(vice, seed) for seed in range(games)})
        named = [f"{h.name} ({len(h.examples)} times in {h.deals} games)" for h in habits]
        print(f"{planted:28}{', '.join(named) or 'none'}", flush=True)


if __name__ == "__main__":
    main()
