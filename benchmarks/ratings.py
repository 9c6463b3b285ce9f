"""The bots' fixed ratings, and how soon a new player's rating finds its place.

    python benchmarks/ratings.py [GAME ...] [--deals 100]

Every level plays every other in the arena, and `casual` is put at 1500. Then the levels enter the
club as new players, many times over, with each result drawn at the rate that the arena found.
With `--deals 0` nothing is played, and results are drawn at the rates of the shipped ratings.
"""

import argparse
import random
import statistics
from itertools import combinations, permutations

import koloda
from koloda.club import ratings
from koloda.club.results import Place, Result
from koloda.club.tally import count_in

SEED = 2026
TRIALS = 200
CHECKS = (10, 25, 50, 100, 200, 400)  # games for each player


def meeting(chance, scores, game, one, other, as_bot):
    won = chance.random() < scores[one, other]
    rival = {"level": other} if as_bot else {"who": other}
    places = Place("win" if won else "loss", one), Place("loss" if won else "win", **rival)
    return Result("deal", "table", game, 0, places, rated=True)


def newcomers(chance, scores, game, against_bots):
    """Their ratings at each check. They meet each other, or else each meets only the fixed bots."""
    tallies, levels = {}, koloda.LEVELS
    meetings = list(scores if against_bots else combinations(levels, 2))
    for games in range(len(levels) - 1, CHECKS[-1] + len(levels), len(levels) - 1):
        chance.shuffle(meetings)
        count_in([meeting(chance, scores, game, *pair, against_bots) for pair in meetings], tallies)
        if any(games - len(levels) + 1 < check <= games for check in CHECKS):
            yield [tallies[level, game].rating for level in levels]


def measure(game, deals, workers):
    standings = koloda.arena(game, list(koloda.LEVELS), deals, seed=SEED, workers=workers)
    elo = {bot.name: bot.rating for bot in standings.bots}
    scores = {}
    for one, other in combinations(koloda.LEVELS, 2):
        scores[one, other] = standings.pairing(one, other).score.value
        scores[other, one] = 1 - scores[one, other]
    for level in koloda.LEVELS:
        found = ratings.START + elo[level].value - elo["casual"].value
        margin, shipped = (elo[level].high - elo[level].low) / 2, ratings.of_bot(game, level).mean
        print(f"{game} {level}: {found:.0f} ± {margin:.0f}, shipped as {shipped:.0f}")
    print(game, {f"{a}/{b}": round(scores[a, b], 3) for a, b in combinations(koloda.LEVELS, 2)})
    return scores


def as_shipped(game):
    fixed = {level: ratings.of_bot(game, level).mean for level in koloda.LEVELS}
    return {
        (a, b): 1 / (1 + 10 ** ((fixed[b] - fixed[a]) / 400)) for a, b in permutations(fixed, 2)
    }


def simulate(game, scores):
    chance = random.Random(SEED)
    for against_bots in (False, True):
        trials = [list(newcomers(chance, scores, game, against_bots)) for _ in range(TRIALS)]
        for games, found in zip(CHECKS, zip(*trials, strict=True), strict=True):
            ordered = sum(row == sorted(row, key=lambda r: r.mean) for row in found) / TRIALS
            spread = statistics.mean(rating.uncertainty for row in found for rating in row)
            whom = "the fixed bots" if against_bots else "each other"
            print(f"{game}, {games} games with {whom}: in order {ordered:.0%}, ± {spread:.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("games", nargs="*", default=["podkidnoy", "prostoy"])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    for game in args.games:
        simulate(game, measure(game, args.deals, args.workers) if args.deals else as_shipped(game))


if __name__ == "__main__":
    main()
