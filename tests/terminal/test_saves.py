import json
import os
import re
from pathlib import Path

import pytest

import koloda

START = "play durak --players 3 --names Маша --bots random,casual --transfer --seed 7"


def resume(path):
    return ["play", "--resume", str(path)]


def test_a_resumed_series_goes_on_as_if_it_had_never_stopped(cli):
    lines = ["1", "yes"] * 60
    whole = cli(START, *lines).save.read_text(encoding="utf-8")
    halves = cli(resume(cli(START, *lines[:70]).save), *lines[70:]).save
    assert halves.read_text(encoding="utf-8") == whole
    note = koloda.load(whole).notes["terminal"]
    assert (note["names"], note["bots"]) == (["Маша", "", ""], ["", "random", "casual"])
    assert note["series"]["deals"] >= 1


def test_a_finished_game_is_counted_once_however_often_it_is_resumed(cli, position):
    ran = cli(position("podkidnoy", ["AD", "7C 8C"], trump="D", leader=0), "ad")
    for _ in range(2):
        ran = cli(resume(ran.save))
        assert "You      1     0" in ran.lines


def test_undo_reaches_back_past_a_save(cli, position):
    start = position("podkidnoy", ["7H 7S KD", "8H 8S AD"], trump="D", leader=0)
    assert cli(resume(cli(start, "7h 7s").save), "undo", "undo").moves == []


def test_the_list_of_games_offers_the_last_unfinished_one(cli):
    first = cli("play nine --seed 1", "1")
    again = cli("play", "6")
    assert "6) Go on with your saved game of Nine" in again.lines
    assert (again.save, again.moves) == (first.save, first.moves)
    cli([*resume(first.save), "--deals", "1"], *["1"] * 40)
    assert "saved game" not in cli("play").out


def test_two_games_never_share_a_file(cli):
    assert cli(START).save != cli(START).save


def test_save_asks_before_it_replaces_a_file(cli):
    Path("notes.txt").write_text("mine")
    cli(START, "save notes.txt", "")
    assert Path("notes.txt").read_text() == "mine"
    cli(START, "save notes.txt", "yes")
    assert koloda.load(Path("notes.txt")).players == 3


def test_leaving_writes_over_neither_a_named_save_nor_the_file_resumed(cli):
    cli(START, "save my game", "1")
    kept = Path("my game.toml").read_bytes()
    ran = cli(resume("my game.toml"), "1", "quit")
    assert Path("my game.toml").read_bytes() == kept
    assert len(ran.moves) > len(koloda.load(kept).moves)


@pytest.mark.parametrize("name", ["nowhere/game", ".", "a\0b", "x" * 500])
def test_after_a_save_that_fails_the_game_goes_on(cli, name):
    ran = cli(START, f"save {name}", "1")
    assert "Cannot save to" in ran.out
    assert ran.moves == cli(START, "1").moves


def test_with_no_data_folder_the_game_is_saved_where_you_are(cli, home):
    (home / "data").write_text("in the way")
    assert cli(START).save.parent == home


def test_on_a_full_disk_the_old_save_stays_and_the_record_is_printed(cli, home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    old = cli(START).save
    kept, moves = old.read_bytes(), cli(START, "1").moves
    monkeypatch.setattr(os, "fsync", full)
    ran = cli(resume(old), "1")
    assert old.read_bytes() == kept
    assert list(koloda.load(ran.out.partition("--resume FILE\n")[2]).moves) == moves
    assert [path.name for path in home.iterdir()] == ["data"]


@pytest.mark.parametrize(
    ("pattern", "damage", "reason"),
    [
        (r"names = \[.*?\]", "names = 3", "“names” under [notes.terminal]"),
        (r"bots = \[.*?\]", 'bots = [""]', "“bots” under [notes.terminal]"),
        ('"random"', '"genius"', "There is no bot 'genius'"),
        (r"\[notes.terminal.series\].*", "", "“series” under [notes.terminal]"),
        (r"wins = \[.*?\]", "wins = [1]", "the saved score is damaged: wins"),
        (r"\[notes.terminal\].*", "[notes]\nterminal = 1", "“names” under [notes.terminal]"),
    ],
)
def test_a_damaged_note_is_a_clear_error(cli, pattern, damage, reason):
    path = cli(START).save
    text = re.sub(pattern, damage, path.read_text(encoding="utf-8"), flags=re.S)
    path.write_text(text, encoding="utf-8")
    assert reason in cli(resume(path)).refusal


def test_a_saved_game_keeps_its_own_rules(cli):
    path = cli(START).save
    assert "cannot change them" in cli([*resume(path), "--teams"]).refusal
    assert "Podkidnoy Durak, not Nine" in cli([*resume(path), "nine"]).refusal


def test_any_record_can_be_played_on_from_the_seat_to_move(cli):
    game = koloda.setup("podkidnoy", hands=["7H", "AS"], trump="D", leader=1)
    Path("puzzle.toml").write_text(game.record())
    ran = cli(resume("puzzle.toml"), "as", "yes")
    assert "Boris is the fool. You win!" in ran.lines
    assert len(koloda.load(ran.save).deck) == 36


@pytest.fixture
def record():
    game = koloda.setup("podkidnoy", hands=["7H KS", "9H QC"], trump="D", leader=0)
    for move in koloda.read_moves("7h 9h pass qc take"):
        game.play(move)
    game.notes["names"] = ["Masha", "Petya"]
    Path("game.toml").write_text(game.record())
    return game


def test_replay_tells_each_bout_with_the_hands_open(cli, record):
    assert [line for line in cli("replay game.toml").lines if line][2:] == [
        "Masha  7♥ K♠",
        "Petya  9♥ Q♣",
        "Masha attacks Petya",
        "Masha leads 7♥",
        "Petya beats 7♥ with 9♥",
        "Masha passes",
        "Beaten: 2 cards to the discard",
        "Masha  K♠",
        "Petya  Q♣",
        "Petya attacks Masha",
        "Petya leads Q♣",
        "Masha takes",
        "Masha picks up Q♣",
        "Petya is out",
        "Masha  2 cards",
        "Petya  out",
        "Pack: empty, trumps ♦",
        "Masha  Q♣ K♠",
        "Masha is the fool",
    ]


def test_replay_from_a_seat_shows_only_what_it_saw(cli, record):
    assert "K♠" not in cli("replay game.toml --seat 1").out
    assert "KS" not in cli("replay game.toml --seat 1 --json").out


def test_replay_reads_standard_input_and_reports_in_json(cli, record):
    report = json.loads(cli("replay - --json", raw=record.record().encode("utf-16")).out)
    assert report["moves"][1] == {"seat": 1, "move": "9H"}
    assert (report["hands"], report["result"]["losers"]) == ([["QC", "KS"], []], [0])


def test_replay_names_the_move_that_is_wrong(cli, record):
    Path("game.toml").write_text(record.record().replace("7H, 9H", "7H, QC"))
    assert cli("replay game.toml").refusal == "move 2: cannot play Q♣: Q♣ does not beat 7♥"
