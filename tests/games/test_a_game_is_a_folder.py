"""A sixth game, which no shared code has heard of, does all that the others do."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import sixth
from serving import Server

import koloda

TESTS = Path(__file__).parents[1]

LIBRARY = """
import json, koloda
from koloda import rulebook

game, series = koloda.new("Climb", seed=1), koloda.Series("climb", seed=1, dealer=2)
hint, bots = koloda.hint(game.view(0)), [koloda.bot(level, 1) for level in koloda.LEVELS[2:]]
assert hint.move in game.legal_moves()
while game.result is None:
    game.play(bots[game.turn].choose(game.view(game.turn)))
series.score(game)
stats = koloda.simulate("climb", games=2000, players=2, bots=["random", "casual"], seed=1)
print(json.dumps({
    "games": koloda.GAMES,
    "hint": hint.to_dict(),
    "moves": [move for _, move in game.moves],
    "result": game.result.to_dict(),
    "series": [series.wins, series.dealer],
    "review": koloda.review(game).to_dict(),
    "wins": stats.wins,
    "page": rulebook.page("climb", "ru"),
}))
"""


def python(*arguments, typed=""):
    ran = subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | sixth.environment() | {"PYTHONIOENCODING": "utf-8"},
        cwd=TESTS.parent,
        input=typed,
        encoding="utf-8",
        capture_output=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_the_other_tests_do_not_see_it_and_the_games_keep_their_order():
    assert sixth.NAME not in koloda.GAMES
    assert koloda.GAMES[:5] == ("akulina", "nine", "podkidnoy", "prostoy", "drunkard")


def test_it_passes_the_suite_that_every_game_passes():
    suite = [str(TESTS / name) for name in ("engine/test_every_game.py", "lab/test_batch.py")]
    printed = python("-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", sixth.NAME, *suite)
    assert int(printed.splitlines()[-1].split(" passed")[0]) >= 18


def test_it_is_played_simulated_and_reviewed_through_the_library():
    found = json.loads(python("-c", LIBRARY))
    assert found["games"] == [*koloda.GAMES, sixth.NAME]
    assert 0 < found["hint"]["chances"] < 1
    winners = found["result"]["winners"]
    assert found["series"] == [[seat in winners for seat in range(3)], 0]
    assert found["wins"][1] > 2 * found["wins"][0]  # so it is a game of skill

    review = found["review"]
    assert [note["move"] for note in review["notes"]] == found["moves"]
    assert [seat["graph"][-1] for seat in review["seats"]] == [s in winners for s in range(3)]
    assert not all(note["forced"] for note in review["notes"])

    page = found["page"]  # its own English, the shared Russian, and defaults for the rest
    assert page["title"] == "Climb"
    assert page["sections"][0] == {
        "heading": "Цель",
        "paragraphs": ["Lay as many of your cards as you can."],
    }
    assert [option["label"] for option in page["options"]] == ["Колода", "One winner"]


def test_it_is_played_in_the_terminal(tmp_path, monkeypatch):
    monkeypatch.setenv("KOLODA_DATA_DIR", str(tmp_path))
    every_card = [rank + suit for rank in ("9", "10", "J", "Q", "K", "A") for suit in "CDHS"]
    tries = "\n".join([*every_card, "pass"] * 30)  # those that the rules refuse change nothing
    play = ["play", sixth.NAME, "--players", "2", "--one-winner", "--seed", "1"]
    shown = python("-m", "koloda", *play, "--lang", "en", typed=tries)
    assert "You lay" in shown
    assert re.search("You lose| loses|A draw", shown)


def test_it_is_served_with_hints(tmp_path):
    with Server(tmp_path, pace="instant", seed=1, lazy=True, env=sixth.environment()) as server:
        masha = server.client()
        games = masha.http("GET", "api/catalogue").json()["games"]
        assert [game["name"] for game in games] == [*koloda.GAMES, sixth.NAME]
        masha.join(masha.open_table(sixth.NAME, start=True, level="casual"))
        masha.until(lambda state: state["deal"]["asked"])
        while (hint := masha.http("POST", f"api/tables/{masha.table}/hint")).status_code == 503:
            pass  # each answer comes after a wait for the compiler
        assert hint.json()["move"] in masha.view["legal_moves"]
        assert masha.http("GET", "api/lessons/climb").json()["code"] == "not_found"

        while not masha.deal["outcome"]:
            made = masha.view["move"]
            assert masha.move(masha.view["legal_moves"][0])["type"] == "ack"
            masha.until(
                lambda state, made=made: (
                    state["deal"]["outcome"]
                    or (state["deal"]["asked"] and state["deal"]["view"]["move"] > made)
                )
            )
        assert {"AC", "AD", "AH", "AS"} <= set(masha.view["table"]["cards"])
        assert 'game = "climb"' in masha.http("GET", masha.deal["record"]).text
