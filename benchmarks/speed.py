"""Speed, as ratios to OpenSpiel's hearts taken in the same run. Needs the extra `bench`.

python benchmarks/speed.py [--seconds S] [--json]
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import pyspiel

import koloda

REPEATS = 5
TABLES = [
    ("podkidnoy", 2, 90),
    ("podkidnoy", 6, 45),
    ("prostoy", 2, 45),
    ("nine", 3, 45),
    ("akulina", 4, 45),
    ("drunkard", 2, 45),
]


def rate(play_one, seconds):
    """Moves a second, where `play_one` plays some games and counts their moves."""
    moves, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < seconds:
        moves += play_one()
    return moves / spent


def hearts():
    game, choose = pyspiel.load_game("hearts"), random.Random(1).choice

    def play_one():
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(choose(state.legal_actions()))
        return moves

    return play_one


def from_python(name, players):
    chance = random.Random(1)
    choose = chance.choice

    def play_one():
        game, moves = koloda.new(name, players, seed=chance.getrandbits(60)), 0
        while game.turn is not None:
            game.play(choose(game.legal_moves()))
            moves += 1
        return moves

    return play_one


def sized(name, players, seconds):
    """How many games `simulate` plays in about this long."""
    trial = koloda.simulate(name, 20_000, players, seed=0, workers=1)
    return int(trial.games * seconds / trial.seconds)


def simulated(name, players, seconds):
    games = sized(name, players, seconds)
    return lambda: koloda.simulate(name, games, players, seed=1, workers=1).moves


def against_hearts(play_one, seconds):
    """The baseline is taken again beside each repeat, as a machine's speed drifts."""
    play_one()
    pairs = [(rate(play_one, seconds), rate(hearts(), seconds / 2)) for _ in range(REPEATS)]
    ours = statistics.median(ours for ours, _ in pairs)
    return statistics.median(ours / theirs for ours, theirs in pairs), f"{ours:,.0f} moves/s"


def two_workers(seconds):
    games, ratios = sized("podkidnoy", 2, 2 * seconds), []
    for _ in range(REPEATS):
        one, two = (koloda.simulate("podkidnoy", games, seed=1, workers=n) for n in (1, 2))
        if one != two:
            sys.exit("the totals depend on the number of workers")
        ratios.append(one.seconds / two.seconds)
    return statistics.median(ratios), "identical totals"


def peak_memory(games):
    """Of a fresh process, in MiB. Linux counts in KiB, and macOS in bytes."""
    code = (
        f"import koloda, resource; koloda.simulate('podkidnoy', {games}, seed=1);"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    # Through a shell that forks: a child starts with the peak of the process that made it.
    peak = subprocess.check_output(["sh", "-c", '"$0" -c "$1"; :', sys.executable, code])
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def seconds_until(python, text, *arguments, cache=None):
    """From starting `koloda` until it has printed `text`."""
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"LANGUAGE": "en", "KOLODA_DATA_DIR": folder, "PYTHONUTF8": "1"}
        env |= {"KOLODA_CACHE_DIR": cache} if cache else {}
        began = time.perf_counter()
        with subprocess.Popen(
            [python, "-m", "koloda", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=env,
            cwd=folder,
        ) as process:
            printed = b""
            while text not in printed:
                if not (more := process.stdout.read1()):
                    sys.exit(f"koloda {' '.join(arguments)} never printed {text}")
                printed += more
            spent = time.perf_counter() - began
            process.kill()
    return spent


def first_prompts(python):
    """The slowest game's first prompt: with nothing compiled, and then from the cache."""
    cold, warm = {}, {}
    for name in koloda.GAMES:
        with tempfile.TemporaryDirectory() as cache:
            times = [
                seconds_until(python, "\n› ".encode(), "play", name, cache=cache)
                for _ in range(1 + REPEATS)
            ]
        cold[name], warm[name] = times[0], statistics.median(times[1:])
    return [(max(times.values()), max(times, key=times.get)) for times in (cold, warm)]


def measure(seconds, python):
    """Rows of what, figure, detail and target."""
    baseline = statistics.median(rate(hearts(), seconds) for _ in range(REPEATS))
    yield "baseline: hearts from Python, moves/s", baseline, "", ""
    for name, players, target in TABLES:
        figure = against_hearts(simulated(name, players, seconds / 2), seconds)
        yield f"simulate {name}, {players} players, x baseline", *figure, f">= {target}"
    for name, players, _ in TABLES:
        figure = against_hearts(from_python(name, players), seconds)
        yield f"from Python {name}, {players} players, x baseline", *figure, ">= 1"
    yield "two workers against one", *two_workers(seconds), ">= 1.8"
    if os.name != "nt":
        few, many = peak_memory(10**6), peak_memory(10**7)
        yield "memory for ten times the games", many / few, f"{few:.0f}, {many:.0f} MiB", "1"
    cold, warm = first_prompts(python)
    yield "first prompt, the first time, s", *cold, "<= 20"
    yield "first prompt, once compiled, s", *warm, "<= 1.5"
    helps = [seconds_until(python, b"simulate", "--help") for _ in range(REPEATS)]
    yield "--help, s", statistics.median(helps), "", "<= 0.5"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=0.6, help="for each repeat")
    parser.add_argument("--python", default=sys.executable, help="the one to time start-up in")
    parser.add_argument("--json", action="store_true", help="a JSON object for each row")
    arguments = parser.parse_args()
    for what, figure, detail, target in measure(arguments.seconds, arguments.python):
        if arguments.json:
            print(json.dumps({"what": what, "figure": figure, "detail": detail, "target": target}))
        else:
            print(f"{what:48}{figure:12,.2f}  {target:8}{detail}", flush=True)


if __name__ == "__main__":
    main()
