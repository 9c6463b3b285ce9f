"""`koloda arena`, with a user's bots in the current folder."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import koloda

BOTS = """
import contextlib, os, random, time
print("loading")

class Chatty:
    def __init__(self, seed):
        self.seed, self.random = seed, random.Random(seed)

    def choose(self, view):
        print("hm")
        os.write(1, b"hm")
        return self.random.choice(view.legal_moves())

class Broken:
    def choose(self, view):
        return 1 / 0

class Fatal:
    def choose(self, view):
        os._exit(1)

class Unlucky(Chatty):
    def choose(self, view):
        if self.seed:  # not a warm-up
            with contextlib.suppress(FileNotFoundError):
                os.remove("doomed")
                os._exit(1)
        return view.legal_moves()[0]

class Stuck:
    made = 0

    def __init__(self):
        Stuck.made += 1

    def choose(self, view):
        if Stuck.made > 30:
            print("stuck", flush=True)
            time.sleep(600)
        return view.legal_moves()[0]
"""


@pytest.fixture
def arena(tmp_path, command):
    (tmp_path / "entered.py").write_text(BOTS)
    yield lambda words: command(f"arena durak --deals 5 --workers 1 {words}")
    sys.modules.pop("entered", None)


def test_the_table_shows_scores_intervals_and_ratings(arena):
    code, out, _ = arena("random casual --transfer")
    lines = [line.split() for line in out.splitlines()]
    standings = koloda.arena("durak", ["random", "casual"], 5, seed=1, workers=1, transfer=True)
    score = standings.pairing("casual", "random").score
    at = lines.index(["casual", "random"])
    assert lines[at + 1] == ["casual", f"{score.value:.1%}"]
    assert lines[at + 2] == [f"{100 * score.low:.1f}–{100 * score.high:.1f}"]
    assert ["casual", f"{standings.bots[1].rating.value:+.0f}"] in [line[:2] for line in lines]
    assert code == 0
    assert not Path("forfeits").exists()


def test_a_lone_bots_losses_are_shown_against_par_in_russian_too(arena):
    _, out, _ = arena("casual random --players 4 --teams --alone --gauntlet --lang ru")
    (line,) = [line.split() for line in out.splitlines() if "норма" in line]
    assert (line[:3], line[-2:]) == (["casual", "против", "random"], ["норма", "50,0"])


def test_processes_give_the_same_json_whatever_a_bot_prints_and_though_one_dies(arena):
    def report(workers):
        code, out, err = arena(f"entered:Chatty entered.py:Broken entered:Unlucky --json {workers}")
        assert (code, "hm" in err) == (0, True)
        found = json.loads(out)
        return found["pairings"], found["forfeits"], [bot["moves"] for bot in found["bots"]]

    alone = report("--workers 1")
    Path("doomed").touch()
    assert report("--workers 2") == alone
    assert not Path("doomed").exists()


def test_forfeits_are_reported_and_saved_as_records(arena):
    _, out, _ = arena("entered:Broken casual --deals 8")
    assert "forfeited 16 games. In the first, the bot failed: ZeroDivisionError" in out
    assert len(list(Path("forfeits").iterdir())) == 10
    game = koloda.load(Path(out.rpartition("koloda replay ")[2].strip()))
    assert game.notes["forfeit"]["traceback"][-1] == "ZeroDivisionError: division by zero"


def test_a_folder_that_cannot_be_written_does_not_lose_the_report(arena):
    code, out, err = arena("entered:Broken casual --forfeits entered.py --json")
    assert (code, json.loads(out)["forfeits"][0]["file"]) == (0, None)
    assert "could not be saved" in err


def test_a_bot_that_kills_its_worker_is_named_in_one_line(arena):
    code, out, err = arena("entered:Fatal casual --workers 2")
    assert (code, out, multiprocessing.active_children()) == (2, "", [])
    assert err.splitlines()[-1].startswith("koloda: a worker process died: a bot (entered:Fatal)")


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (
            "entered:Chaty",
            "entered has no 'Chaty'. Choose from: Chatty, Broken, Fatal, Unlucky, Stuck.",
        ),
        ("absent:Bot", "ModuleNotFoundError: No module named 'absent'"),
        ("entered.py", "give a bot as module:Class or file.py:Class, not 'entered.py'"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused(arena, bot, reason):
    code, out, err = arena(f"{bot} casual")
    assert (code, out) == (2, "")
    assert err.strip().endswith(reason)


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_ctrl_c_ends_a_stuck_worker_and_reports_what_was_finished(arena):
    words = "-m koloda arena durak entered:Stuck random --workers 2 --json"
    with subprocess.Popen(
        [sys.executable, *words.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("stuck" in line for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=120)
    report = json.loads(out)
    assert (process.returncode, report["finished"], "Traceback" in err) == (130, False, False)
    assert 0 < report["games"] == report["pairings"][0]["games"] < 400
