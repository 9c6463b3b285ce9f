"""Hints, the review after a game, and where the moves are kept."""

import json
from pathlib import Path

import pytest

import koloda

KITCHEN = """game = "durak"
hands = ["7H 7C 9D KS 6S QD", "? ? ? ? ? ?"]
pack = "? x 23 JS"
leader = 1
"""
ENDING = ("podkidnoy", ["QS 7H", "JS 8H"])


def test_hint_advises_the_seat_to_move_from_a_record_with_unseen_cards(cli):
    Path("game.toml").write_text(text := KITCHEN + 'moves = "8D"')
    advice = koloda.hint(koloda.load(text).view(0))
    assert json.loads(cli("hint game.toml --json").out) == {"seat": 0} | advice.to_dict()
    assert f"Совет: {advice.move.say('ru')} (ваши шансы" in cli("hint game.toml --lang ru").out


@pytest.mark.parametrize(
    ("command", "moves", "reason"),
    [
        ("hint", "", "the move of seat 1, whose hand the record does not name; add that move"),
        ("hint", "8D/9D бито", "name a card that was drawn, as in draw 7H"),
        ("solve", "8D", "needs every card"),
        ("play --resume", "8D", "cannot be played on"),
    ],
)
def test_what_needs_the_unseen_cards_is_refused(cli, command, moves, reason):
    Path("game.toml").write_text(f'{KITCHEN}moves = "{moves}"', encoding="utf-8")
    assert reason in cli(f"{command} game.toml").refusal


def test_a_replay_shows_no_unseen_card(cli):
    Path("game.toml").write_text(KITCHEN + 'moves = "8D take"')
    assert "Seat 1  ## ## ## ## ##" in cli("replay game.toml").lines
    assert json.loads(cli("replay game.toml --json").out)["hands"][1] == [None] * 5


def test_a_review_judges_only_the_hand_that_was_seen(cli):
    Path("game.toml").write_text(KITCHEN + 'moves = "8D take"')
    report = json.loads(cli("review game.toml --json").out)
    assert [(note["judged"], note["chances"] is None) for note in report["notes"]] == [
        (False, True),
        (True, False),
    ]
    assert [(seat["seen"], seat["unjudged"]) for seat in report["seats"]] == [(True, 0), (False, 1)]


def test_a_hint_in_play_and_a_review_after_it(cli, position):
    start = position(*ENDING, trump="S", leader=0)
    ran = cli(start, "review", "hint", "7h", "qs", "review", "no")
    assert "A review comes when the game is over; until then there is “hint”" in ran.lines
    assert any(line.startswith("Advice: ") and "with best play" in line for line in ran.lines)
    offered = ran.out.index("Type “review” to go over it now.")
    assert "100%" in ran.out[offered:] and ran.out.count("Another deal?") == 1


def test_each_move_is_on_disk_before_anything_else_can_go_wrong(cli, position, monkeypatch):
    def crash(_):
        raise SystemExit

    start = position(*ENDING, trump="S", leader=0)
    monkeypatch.setattr("koloda.terminal.local.series.LocalSeries.play_bot", crash)
    with pytest.raises(SystemExit):
        cli(start, "7h")
    (save,) = Path("data/saves").iterdir()
    assert koloda.load(save).moves == ((0, "7H"),)


def test_each_finished_game_keeps_one_record_and_says_where(cli, position):
    ran = cli(position("podkidnoy", ["AD", "7C 8C"], trump="D", leader=0), "ad", "undo", "ad")
    again = cli(["play", "--resume", str(ran.save)], "yes")
    (record,) = Path("data/records").resolve().iterdir()
    assert koloda.load(record).result.losers == (1,)
    assert f"koloda review {record}" in again.lines and str(ran.save) in again.lines
