"""Whether the review can be trusted.

python benchmarks/coach.py [endings] [calibration] [ranking] [fit] [--only GAME] [--scale X]

`fit` gives the constants in `coach/chances.py`, from games that no other part plays.
"""

import argparse
import random
import statistics
from collections import Counter, defaultdict
from itertools import cycle

import numpy as np

import koloda
from koloda.bots.driving import play_out
from koloda.bots.endgame import TABLE_BITS
from koloda.bots.workspace import scratch
from koloda.coach import judging
from koloda.coach.chances import NEVER_CERTAIN, Estimate
from koloda.engine.seeds import derive

QUICK_MASTER = 10_000  # work: the net, a light search, and the solver in most endings
TEAMS, TRANSFER = {"teams": True}, {"transfer": True}
# A game, its tables, how many deals to fit and to check on, and positions to check in each.
GROUPS = {
    "podkidnoy, 2 players": ("podkidnoy", [(2, {})], 600, 2_000, 3),
    "podkidnoy, 3 to 6": ("podkidnoy", [(3, {}), (4, TEAMS), (3, TRANSFER), (5, {})], 240, 600, 4),
    "prostoy, 2 and 3": ("prostoy", [(2, {}), (2, {}), (3, {})], 300, 750, 4),
    "nine, 3 to 6": ("nine", [(3, {}), (4, {}), (3, {"ends": "one_left"}), (6, {})], 800, 1_500, 3),
}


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
        seat, action, _ = game._steps[number]
        game._rewind(game._steps[:number])
        yield game.view(seat), action, float(seat not in losers) if losers else 0.5


def groups(arguments):
    return {title: group for title, group in GROUPS.items() if title.startswith(arguments.only)}


def fit(arguments):
    for name, tables, deals, _, _ in groups(arguments).values():
        seen = defaultdict(list)
        for game in games("fit", name, tables, ["master"], deals * arguments.scale, QUICK_MASTER):
            for view, action, score in some_positions(game, 10):
                question = judging.question_for(view)
                if not question.is_provable:
                    estimate = Estimate(question, {action}, judging.WORK // 4)
                    seen[estimate.model].append((estimate.shares[action], score))
        for model, pairs in seen.items():
            slope, shift = logistic_fit(*np.array(pairs).T)
            yield f"{model}: Calibration({slope:.2f}, {shift:.2f}),  # {len(pairs)} positions"


def logistic_fit(shares, scores):
    """By Newton's method."""
    shares = shares.clip(NEVER_CERTAIN, 1 - NEVER_CERTAIN)
    inputs = np.stack([np.log(shares / (1 - shares)), np.ones_like(shares)], axis=1)
    weights = np.zeros(2)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T @ (inputs * (chances * (1 - chances))[:, None])
        weights += np.linalg.solve(curvature, inputs.T @ (scores - chances))
    return weights


def chances_after(view, action):
    """As a review has them: `note.chances - note.loss`."""
    question = judging.question_for(view)
    solver = scratch.solver(TABLE_BITS)
    proof = question.is_provable and judging.prove(question, solver, 10**6, action)
    verdict = proof or judging.estimate(question, action)
    return verdict.chances - verdict.loss


def calibration(arguments):
    for title, (name, tables, _, deals, each) in groups(arguments).items():
        tenths = defaultdict(list)
        for game in games("check", name, tables, ["master"], deals * arguments.scale, QUICK_MASTER):
            for view, action, score in some_positions(game, each):
                chances = chances_after(view, action)
                tenths[min(9, int(10 * chances))].append((chances, score))
        gaps = []
        for tenth, pairs in sorted(tenths.items()):
            said, scored = 100 * np.array(pairs).T
            gaps.append(abs(said.mean() - scored.mean()))
            error = 1.96 * scored.std() / len(pairs) ** 0.5
            figures = f"said {said.mean():4.1f}, scored {scored.mean():4.1f} ± {error:.1f}"
            yield f"  {10 * tenth:2}%: {figures}, in {len(pairs)}"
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
        if not judging.question_for(view).is_open:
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
    for name, players, deals in [("podkidnoy", 2, 16), ("prostoy", 2, 10), ("nine", 3, 24)]:
        for level in koloda.LEVELS * name.startswith(arguments.only):
            played = games("ranking", name, [(players, {})], [level], deals * arguments.scale)
            losses = [100 * seat.average_loss for g in played for seat in koloda.review(g).seats]
            error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
            yield f"{name}, {level}: {statistics.mean(losses):.2f} ± {error:.2f} points a decision"


def main():
    parts = {part.__name__: part for part in (endings, calibration, ranking, fit)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=", ".join(parts) + "; all but fit unless given")
    parser.add_argument("--only", metavar="GAME", default="")
    parser.add_argument("--scale", type=float, default=1, help="times the deals")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    for name in arguments.parts or list(parts)[:-1]:
        for line in parts[name](arguments):
            print(line, flush=True)


if __name__ == "__main__":
    main()
