"""Whether the review can be trusted.

python benchmarks/coach.py [calibration] [accuracy] [endings] [marks] [--only TITLE] [--scale X]

`calibration` gives the constants in `games/*/chances.py`, and checks the way that they are found.
The other three parts share one set of reviewed games, so ask for them in one run, after the
constants are in place.
"""

import argparse
import math
import random
import statistics
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, cycle
from pathlib import Path

import numpy as np

import koloda
from koloda.coach import judging
from koloda.coach.chances import Estimate
from koloda.engine.interface import game_after, steps_of
from koloda.engine.seeds import derive
from koloda.games.chances import NEVER_CERTAIN, Calibration
from koloda.turns import play_out

QUICK_MASTER = 10_000  # work: the net, a light search, and the solver in most endings
TEAMS, TRANSFER, WHOLE_DECK = {"teams": True}, {"transfer": True}, {"cards": 52}
JOKERS, ONE_LEFT = {"jokers": True}, {"ends": "one_left"}
# For `calibration`: a game, its tables, and how many deals.
GROUPS = {
    "podkidnoy, 2 players": ("podkidnoy", [(2, {})], 700),
    "podkidnoy, house rules": ("podkidnoy", [(2, TRANSFER), (2, WHOLE_DECK), (2, JOKERS)], 450),
    "podkidnoy, 3 to 6": ("podkidnoy", [(3, TRANSFER), *[(n, {}) for n in range(3, 7)]], 400),
    "podkidnoy, teams": ("podkidnoy", [(4, TEAMS), (6, TEAMS)], 250),
    "prostoy, 2 to 7": ("prostoy", [*[(2, {})] * 5, *[(n, {}) for n in range(3, 8)]], 800),
    "nine, 3 to 6": ("nine", [(3, ONE_LEFT), *[(n, {}) for n in range(3, 7)]], 1_000),
}
POSITIONS_A_DEAL = 12
FOLDS = 5
# For the other parts.
TABLES = {
    f"{name}, {players} players": (name, players)
    for name, players in [("podkidnoy", 2), ("prostoy", 2), ("nine", 3)]
}
GAMES_A_LEVEL = 40
SOLVING = 1_000_000  # positions; `endings` goes back from the last move until they are too few
LARGE_MARK = 0.2
MARKS, DEALS_A_MARK, PLAYING_OUT = 12, 16, 50_000  # of each kind; the last is the masters' work


def played(purpose, number, name, levels, keep, work=None, **options):
    path = keep and keep / f"{purpose} {number}.toml".replace(",", "").replace(" ", "-")
    if path and path.exists():
        return koloda.load(path)
    game = koloda.new(name, len(levels), seed=derive(2026, f"{purpose} {number}"), **options)
    play_out(game, [koloda.bot(level, number + at, work=work) for at, level in enumerate(levels)])
    if path:
        path.write_text(game.record(), encoding="utf-8")
    return game


def score(game, seat):
    return float(seat not in game.result.losers) if game.result.losers else 0.5


def interval(values):
    return 1.96 * statistics.stdev(values) / math.sqrt(len(values)) if values[1:] else math.inf


def calibration(arguments):
    """Each game is checked against a fit to the games of the other folds."""
    for title, (name, tables, deals) in GROUPS.items():
        if not title.startswith(arguments.only):
            continue
        seen = defaultdict(list)
        numbers = range(max(2 * FOLDS * len(tables), round(deals * arguments.scale)))
        for number, (players, options) in zip(numbers, cycle(tables)):
            masters = ["master"] * players
            game = played(title, number, name, masters, arguments.keep, QUICK_MASTER, **options)
            for model, share, scored in playouts_in(game):
                seen[model].append((number, number // len(tables) % FOLDS, share, scored))
        checked = []
        for model, rows in seen.items():
            numbers, folds, shares, scores = np.array(rows).T
            yield f"  {model}: {likeliest_calibration(shares, scores)},  # {len(rows)} positions"
            for fold in (folds == number for number in set(folds)):
                fitted = likeliest_calibration(shares[~fold], scores[~fold])
                checked += zip(numbers[fold], map(fitted, shares[fold]), scores[fold], strict=True)
        yield from by_tenths(title, checked)


def playouts_in(game):
    steps, again = steps_of(game), game_after(game, 0)
    chosen = random.Random(game.seed).sample(range(len(steps)), min(POSITIONS_A_DEAL, len(steps)))
    for number, (seat, action, move) in enumerate(steps):
        if number in chosen:
            decision = judging.decision_for(again.view(seat))
            if not decision.is_provable:
                estimate = Estimate(decision, {action}, judging.WORK // judging.GLANCE)
                yield estimate.model, estimate.shares[action], score(game, seat)
        again.play(move, seat)


def likeliest_calibration(shares, scores):
    shares = shares.clip(NEVER_CERTAIN, 1 - NEVER_CERTAIN)
    inputs = np.stack([np.log(shares / (1 - shares)), np.ones_like(shares)], axis=1)
    return max((logistic_fit(inputs, scores, n / 200) for n in range(20)), key=lambda f: f[0])[1]


def logistic_fit(inputs, scores, upsets):
    """By Fisher's scoring, with its log-likelihood. A weak pull to no correction steadies it."""
    weights = as_it_is = np.array([1.0, 0.0])
    for _ in range(25):
        foreseen = 1 / (1 + np.exp(-inputs @ weights))
        chances = (upsets + (1 - 2 * upsets) * foreseen).clip(1e-9, 1 - 1e-9)
        slopes = inputs * ((1 - 2 * upsets) * foreseen * (1 - foreseen))[:, None]
        weighted = slopes.T / (chances * (1 - chances))
        gradient = weighted @ (scores - chances) + as_it_is - weights
        weights = weights + np.linalg.solve(weighted @ slopes + np.eye(2), gradient)
    likelihood = (scores * np.log(chances) + (1 - scores) * np.log(1 - chances)).sum()
    return likelihood, Calibration(*weights.round(2).tolist(), upsets)


def by_tenths(title, checked):
    tenths, gaps = defaultdict(list), []
    for number, chances, scored in checked:
        tenths[int(10 * chances)].append((number, 100 * chances, 100 * scored))
    for tenth, rows in sorted(tenths.items()):
        numbers, said, scored = np.array(rows).T
        gaps.append(abs(said.mean() - scored.mean()))
        # A game's positions share its result, so they are one draw between them.
        by_game = np.bincount(numbers.astype(int), scored - scored.mean())
        error = 1.96 * np.linalg.norm(by_game) / len(rows)
        figures = f"said {said.mean():4.1f}, scored {scored.mean():4.1f} ± {error:.1f}"
        yield f"  {10 * tenth:2}%: {figures}, in {len(rows)}"
    mean = np.average(gaps, weights=[len(tenths[tenth]) for tenth in sorted(tenths)])
    yield f"{title}: {mean:.1f} points out, at most {max(gaps):.1f}; {len(checked)} positions"


@cache
def reviewed(title, scale, keep):
    """Every level meets every other equally often, and each seat of a game counts."""
    name, players = TABLES[title]
    lineups = list(combinations(koloda.LEVELS, players))
    count = GAMES_A_LEVEL * scale * len(koloda.LEVELS) / players
    found = []
    for number in range(len(lineups) * max(1, round(count / len(lineups)))):
        turn, lineup = divmod(number, len(lineups))
        levels = [lineups[lineup][(turn + seat) % players] for seat in range(players)]
        game = played(title, number, name, levels, keep)
        found.append((levels, game, koloda.review(game)))
    return found


def tables(arguments):
    for title in TABLES:
        if title.startswith(arguments.only):
            yield title, reviewed(title, arguments.scale, arguments.keep)


def accuracy(arguments):
    for title, games in tables(arguments):
        means = []
        for level in koloda.LEVELS:
            seats = [review.seats[at.index(level)] for at, _, review in games if level in at]
            figures = [seat.accuracy for seat in seats]
            means.append(statistics.mean(figures))
            loss = 100 * statistics.mean(seat.average_loss for seat in seats)
            shown = f"{means[-1]:.1f} ± {interval(figures):.1f}"
            yield f"  {level}: {shown}; loses {loss:.2f} a decision; {len(seats)} games"
        yield f"{title}: accuracy is {'in' if means == sorted(means) else 'out of'} order"


def endings(arguments):
    for title, games in tables(arguments):
        moves, marked = Counter(), Counter()
        for _, game, review in games:
            for kind, note in solved_moves(game.copy(), review):
                moves[kind] += 1
                marked[kind] += note.loss > 0
        for kind, target in {"throw a win away": "95%", "keep the result": "none"}.items():
            if moves:
                share = f"{marked[kind]} of {moves[kind]}"
                yield f"{title}: marked {share} moves that {kind}, target {target}"


def solved_moves(game, review):
    for note in reversed(review):
        game.undo()
        try:
            solution = koloda.solve(game, SOLVING)
        except koloda.KolodaError:  # there is a pack, or too much to solve
            return
        if note.seat == solution.seat and note.move in solution.best:
            yield "keep the result", note
        elif note.seat == solution.seat and solution.value == 1:
            yield "throw a win away", note


def marks(arguments):
    """In games against `random`, both moves of a large mark are played out on the same deals."""
    for title, games in tables(arguments):
        kinds = defaultdict(list)
        for levels, game, review in games:
            for note in review if "random" in levels else ():
                view = note.loss >= LARGE_MARK and game_after(game, note.number - 1).view(note.seat)
                if view and not judging.decision_for(view).is_provable and view.turn == note.seat:
                    kinds[is_late(view)].append((view, note))
        for late, found in sorted(kinds.items()):
            most = min(len(found), max(2, round(MARKS * arguments.scale)))
            said, came_to, overstated = [], [], 0
            for view, note in random.Random(0).sample(found, most):
                gaps = [played_out(view, note, seed) for seed in range(DEALS_A_MARK)]
                said.append(100 * note.loss)
                came_to.append(statistics.mean(gaps))
                overstated += said[-1] > came_to[-1] + max(10, interval(gaps))
                yield f"  {said[-1]:3.0f} came to {came_to[-1]:3.0f} ± {interval(gaps):.0f}"
            error = interval([one - other for one, other in zip(said, came_to, strict=True)])
            yield (
                f"{title}, {'near the ending' if late else 'earlier'}: {most} marks of "
                f"{statistics.mean(said):.0f} came to {statistics.mean(came_to):.0f} ± {error:.0f};"
                f" {overstated} too high by over 10 points and beyond noise"
            )


def is_late(view):
    return "pack" in view.table and judging.decision_for(view).plays_to_the_end


def played_out(view, note, seed):
    scores = []
    for move in (note.best, note.move):
        game = view.sample(seed)
        game.play(move)
        play_out(game, [koloda.bot("master", seed, work=PLAYING_OUT) for _ in range(game.players)])
        scores.append(100 * score(game, note.seat))
    return scores[0] - scores[1]


def main():
    parts = {part.__name__: part for part in (calibration, accuracy, endings, marks)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=", ".join(parts) + "; all unless given")
    parser.add_argument("--only", metavar="TITLE", default="", help="or how it begins")
    parser.add_argument("--scale", type=float, default=1, help="times the deals and the marks")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save games, and use saved ones")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    for name in arguments.parts or parts:
        for line in parts[name](arguments):
            print(line, flush=True)


if __name__ == "__main__":
    main()
