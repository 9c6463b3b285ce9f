"""The score by player. `test_series.py` has each game's rule, through `Series`."""

import subprocess
import sys

import pytest
from playing import play

import koloda
from koloda import KolodaError
from koloda.score import Score, conceded

THREE = ["ann", "bob", "cat"]


def bob_is_the_fool(name="podkidnoy"):
    game = koloda.setup(name, hands=["6H", "6C", ""], trump="S", leader=0)
    play(game, "6H done take" if name == "prostoy" else "6H take")
    return Score(name).count(game, game.result, THREE)


def test_the_fool_deals_from_whichever_seat_he_moves_to():
    score, game = bob_is_the_fool().deal(["cat", "ann", "bob"], {}, seed=1)
    assert (game.dealer, game.options["first_lead"]) == (2, "out_of_fool")
    assert (score.fool, score.epaulettes, score.wins) == ("bob", 1, {"ann": 1, "bob": 0, "cat": 1})


def test_when_the_fool_has_gone_the_dealer_is_drawn_by_lot_and_the_lowest_trump_leads():
    dealt = [bob_is_the_fool().deal(["ann", "dan"], {}, seed) for seed in range(10)]
    assert {(score.dealer, game.dealer) for score, game in dealt} == {("ann", 0), ("dan", 1)}
    score, game = dealt[0]
    assert (score.fool, score.epaulettes) == (None, 0)
    assert score.wins == {"ann": 1, "bob": 0, "cat": 1, "dan": 0}
    assert score.only(["ann", "dan"]).wins == {"ann": 1, "dan": 0}
    assert game.options["first_lead"] == "lowest_trump"


def test_a_score_is_never_changed_in_place():
    score = bob_is_the_fool("prostoy")
    assert (score.cut("cat").fool, score.cut("cat").cut_offered) == ("cat", False)
    game = score.deal(THREE, {}, seed=1)[1]
    assert score.count(game, conceded(game, 0), THREE).losses == {"ann": 1, "bob": 1, "cat": 0}
    assert score == bob_is_the_fool("prostoy")


def test_the_offer_to_cut_ends_with_the_deal():
    score, _ = bob_is_the_fool("prostoy").deal(THREE, {}, seed=1)
    with pytest.raises(KolodaError, match="no cut"):
        score.cut("cat")


def test_whoever_gives_up_loses_with_their_team():
    result = conceded(koloda.new("podkidnoy", 4, teams=True), 1)
    assert (result.winners, result.losers, result.places) == ((0, 2), (1, 3), (1, 3, 1, 3))


def test_the_score_and_the_turn_loop_need_no_numba():
    code = "import sys, koloda.score, koloda.turns; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
