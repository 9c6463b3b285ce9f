"""A user's own bot in `koloda play` and `koloda simulate`."""

import datetime
import json

import pytest
from own_bots import FAULTS, asked, write_bots

import koloda


@pytest.fixture(autouse=True)
def _bots(home):
    write_bots(home)


def test_it_is_made_for_each_deal_and_plays_its_own_seat(cli, home):
    ran = cli("play durak --humans 0 --bots casual,mybot:Mine --deals 2 --seed 1")
    assert (ran.code, ran.err, "casual plays on" in ran.out) == (0, "", False)
    assert {seat for _, seat in asked(home)} == {1}
    assert len({seed for seed, _ in asked(home)}) == 2


def test_the_game_goes_on_whatever_it_does(cli, monkeypatch):
    monkeypatch.setenv("KOLODA_BOT_SECONDS", "0.5")
    ran = cli(f"play durak --humans 0 --bots {','.join(f'mybot.py:{name}' for name in FAULTS)}")
    assert ran.code == 0
    for name, reason in FAULTS.items():
        (told,) = [line for line in ran.lines if line.startswith(f"mybot.py:{name} is out")]
        assert reason in told
    assert "Score" in ran.out


def test_a_save_notes_the_bot_and_the_date_and_runs_it_only_when_it_is_named_again(cli, home):
    saved = cli("play durak --bots mybot:Mine --first-lead at_fool --seed 1", "quit")
    notes = koloda.load(saved.save).notes["terminal"]
    assert notes["bots"] == ["", "mybot:Mine"]
    assert (datetime.date.today() - datetime.date.fromisoformat(notes["date"])).days in (0, 1)
    assert "koloda play --bots mybot:Mine --resume" in saved.out
    copy = home / "copy.toml"
    copy.write_bytes(saved.save.read_bytes())
    (home / "mybot.py").write_text("raise SystemExit('it was run')")
    assert "casual now plays for it" in cli(f"play --resume {copy.name}", "quit").out
    assert "it was run" in cli(f"play --bots mybot:Mine --resume {copy.name}").refusal
    assert "keeps its own players" in cli(f"play --bots other:Mine --resume {copy.name}").refusal


def test_a_simulation_takes_it_by_name_or_as_a_class_and_keeps_its_prints_out_of_the_report(cli):
    class Last:
        def choose(self, view):
            return view.legal_moves()[-1]

    ran = cli("simulate durak --bots mybot.py:Mine,novice --games 5 --seed 1 --json")
    found, same = json.loads(ran.out), koloda.simulate("durak", 5, bots=[Last, "novice"], seed=1)
    assert (found["bots"], same.bots) == (["mybot.py:Mine", "novice"], ("Last", "novice"))
    assert (found["moves"], found["wins"]) == (same.moves, list(same.wins))


@pytest.mark.parametrize("name", ["Raises", "Cheats", "Hangs"])
def test_a_simulation_stops_with_the_reason(cli, monkeypatch, name):
    monkeypatch.setenv("KOLODA_BOT_SECONDS", "0.5")
    refusal = cli(f"simulate durak --bots casual,mybot.py:{name} --games 1").refusal
    assert refusal.startswith(f"mybot.py:{name} stopped the run in game 1")
    assert FAULTS[name] in refusal


def test_what_cannot_be_a_bot_is_refused_before_anything_starts(cli, monkeypatch):
    assert "Choose from: Mine, Raises" in cli("simulate durak --bots mybot.py:Yours").refusal
    assert "as module:Class" in cli("serve --bots casual").refusal
    assert "two bots are called Mine" in cli("serve --bots a:Mine,b.py:Mine").refusal
    monkeypatch.setenv("KOLODA_BOT_SECONDS", "soon")
    assert "must be a number" in cli("play durak --bots mybot:Mine").refusal
