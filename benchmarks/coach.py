"""Whether the review can be trusted.

python benchmarks/coach.py [endings] [calibration] [ranking] [fit] [--only TITLE] [--scale X]

`fit` gives the constants in `games/*/chances.py`, from games that no other part plays.
"""

import argparse
import random
import statistics
from collections import Counter, defaultdict
from itertools import cycle

import numpy as np

import koloda
from koloda.coach import judging
from koloda.coach.chances import Estimate
from koloda.coach.reviewing import GLANCE, review_move
from koloda.engine.interface import game_after, steps_of
from koloda.engine.seeds import derive
from koloda.games.chances import NEVER_CERTAIN, Calibration
from koloda.turns import play_out

QUICK_MASTER = 10_000  # work: the net, a light search, and the solver in most endings
TEAMS, TRANSFER, WHOLE_DECK = {"teams": True}, {"transfer": True}, {"cards": 52}
ONE_LEFT = {"ends": "one_left"}
# A game, its tables, and how many deals both to fit and to check on.
GROUPS = {
    "podkidnoy, 2 players": ("podkidnoy", [(2, {})], 2_500),
    "podkidnoy, 3 to 5": ("podkidnoy", [(3, {}), (4, TEAMS), (3, TRANSFER), (5, {})], 2_000),
    "podkidnoy, 52 cards": ("podkidnoy", [(2, WHOLE_DECK), (4, WHOLE_DECK)], 1_000),
    "prostoy, 2 to 5": ("prostoy", [*[(2, {})] * 4, (3, {}), (5, {})], 2_400),
    "nine, 3 to 6": ("nine", [(3, {}), (4, {}), (3, ONE_LEFT), (6, {})], 3_000),
}
POSITIONS_A_DEAL = 7
RANKING = [("podkidnoy", 2, 60), ("podkidnoy", 4, 30), ("prostoy", 2, 40), ("nine", 3, 100)]


def games(purpose, name, tables, levels, count, work=None):
    for number, (players, options) in zip(range(round(count)), cycle(tables)):
        seed = derive(2026, f"{purpose} {number}")
        game = koloda.new(name, players, seed=seed, **options)
        seated = zip(range(players), cycle(levels))
        play_out(game, [koloda.bot(level, number + seat, work=work) for seat, level in seated])
        yield game


def some_positions(game, count):
    """The mover's view, the action that followed, and how the game ended for the mover."""
    losers = game.result.losers
    chosen = random.Random(game.seed).sample(range(len(game.moves)), min(count, len(game.moves)))
    for number in sorted(chosen, reverse=True):
        seat, action, _ = steps_of(game)[number]
        yield (
            game_after(game, number).view(seat),
            action,
            float(seat not in losers) if losers else 0.5,
        )


def groups(arguments):
    return {title: group for title, group in GROUPS.items() if title.startswith(arguments.only)}


def fit(arguments):
    for name, tables, deals in groups(arguments).values():
        seen = defaultdict(list)
        for game in games("fit", name, tables, ["master"], deals * arguments.scale, QUICK_MASTER):
            for view, action, score in some_positions(game, POSITIONS_A_DEAL):
                decision = judging.decision_for(view)
                if not decision.is_provable:
                    estimate = Estimate(decision, {action}, judging.WORK // GLANCE)
                    seen[estimate.model].append((estimate.shares[action], score))
        for model, pairs in seen.items():
            fitted = likeliest_calibration(*np.array(pairs).T)
            yield f"{model}: {fitted},  # {name}, {len(pairs)} positions"


def likeliest_calibration(shares, scores):
    def likelihood(calibration):
        chances = np.vectorize(calibration)(shares)
        return (scores * np.log(chances) + (1 - scores) * np.log(1 - chances)).sum()

    return max((logistic_fit(shares, scores, n / 200) for n in range(20)), key=likelihood)


def logistic_fit(shares, scores, upsets):
    """By Fisher's scoring."""
    shares = shares.clip(NEVER_CERTAIN, 1 - NEVER_CERTAIN)
    inputs = np.stack([np.log(shares / (1 - shares)), np.ones_like(shares)], axis=1)
    weights = np.zeros(2)
    for _ in range(25):
        foreseen = 1 / (1 + np.exp(-inputs @ weights))
        chances = upsets + (1 - 2 * upsets) * foreseen
        slopes = inputs * ((1 - 2 * upsets) * foreseen * (1 - foreseen))[:, None]
        weighted = slopes.T / (chances * (1 - chances))
        weights += np.linalg.solve(weighted @ slopes, weighted @ (scores - chances))
    return Calibration(*weights.round(2).tolist(), upsets)


def calibration(arguments):
    for title, (name, tables, deals) in groups(arguments).items():
        tenths = defaultdict(list)
        played = games("check", name, tables, ["master"], deals * arguments.scale, QUICK_MASTER)
        for number, game in enumerate(played):
            for view, action, score in some_positions(game, POSITIONS_A_DEAL):
                verdict = review_move(view, action)
                chances = verdict.chances - verdict.loss
                tenths[min(9, int(10 * chances))].append((number, 100 * chances, 100 * score))
        gaps = []
        for tenth, rows in sorted(tenths.items()):
            numbers, said, scored = np.array(rows).T
            gaps.append(abs(said.mean() - scored.mean()))
            # A game's positions share its result, so they are one draw between them.
            by_game = np.bincount(numbers.astype(int), scored - scored.mean())
            error = 1.96 * np.linalg.norm(by_game) / len(rows)
            figures = f"said {said.mean():4.1f}, scored {scored.mean():4.1f} ± {error:.1f}"
            yield f"  {10 * tenth:2}%: {figures}, in {len(rows)}"
        positions = sum(map(len, tenths.values()))
        yield f"{title}: at most {max(gaps):.1f} points out, target 5; {positions} positions"


def endings(arguments):
    """Each ending is reviewed from the bout in which it begins, and checked by `solve`."""
    tables = {"podkidnoy": [(2, {}), (2, {}), (2, TRANSFER), (3, {})], "prostoy": [(2, {})]}
    for name in [name for name in tables if name.startswith(arguments.only)]:
        moves, marked = Counter(), Counter()
        deals = 40 * len(tables[name]) * arguments.scale
        for game in games("endings", name, tables[name], ["casual", "novice"], deals):
            for kind, note in solved_moves(game):
                moves[kind] += 1
                marked[kind] += note.loss > 0
        for kind, target in {"throw a win away": "95%", "keep the result": "none"}.items():
            share = f"{marked[kind]} of {moves[kind]}"
            yield f"{name}: marked {share} moves that {kind}, target {target}"


def solved_moves(game):
    made, ending = [], None
    while game.moves:
        last = game.moves[-1]
        game.undo()
        view = game.view(game.turn)
        if not judging.decision_for(view).is_open:
            break
        made, ending = [last, *made], view.sample(0)
    if ending is None:
        return
    for seat, move in made:
        ending.play(move, seat)
    for note in reversed(koloda.review(ending)[-len(made) :]):
        try:
            after = ending.result or koloda.solve(ending)
            ending.undo()
            before = koloda.solve(ending)
        except koloda.BudgetError:
            return
        kept = value_for(note.seat, after) - value_for(note.seat, before)
        if note.move in before.best and kept == 0:
            yield "keep the result", note
        elif before.value == 1 and note.move not in before.best:
            yield "throw a win away", note


def value_for(seat, end):
    if isinstance(end, koloda.Result):
        return (seat in end.winners) - (seat in end.losers)
    return end.value if end.seat == seat else -end.value


def ranking(arguments):
    """Each level plays itself, on the same deals."""
    for name, players, deals in RANKING:
        title, means = f"{name}, {players} players", []
        if not title.startswith(arguments.only):
            continue
        for level in koloda.LEVELS:
            # Master is far from the others, and its games take longest.
            count = max(2, deals * arguments.scale / (4 if level == "master" else 1))
            reviews = map(koloda.review, games("ranking", name, [(players, {})], [level], count))
            losses = [100 * statistics.mean(s.average_loss for s in one.seats) for one in reviews]
            means.append(statistics.mean(losses))
            error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
            yield f"  {level}: {means[-1]:.2f} ± {error:.2f} points a decision; {len(losses)} games"
        yield f"{title}: {'in' if means == sorted(means, reverse=True) else 'out of'} order"


def main():
    parts = {part.__name__: part for part in (endings, calibration, ranking, fit)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=", ".join(parts) + "; all but fit unless given")
    parser.add_argument("--only", metavar="TITLE", default="", help="or how it begins")
    parser.add_argument("--scale", type=float, default=1, help="times the deals")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    for name in arguments.parts or list(parts)[:-1]:
        for line in parts[name](arguments):
            print(line, flush=True)


if __name__ == "__main__":
    main()
