from collections import Counter
from functools import partial

import pytest
from playing import hands, legal, play, refusal

import koloda

position = partial(koloda.setup, "nine")


@pytest.mark.parametrize("opens", ["9C", "9D"])
def test_whoever_holds_the_opening_nine_lays_it_first(opens):
    game = koloda.new("nine", 4, seed=1, opens=opens)
    assert opens in game.hands[game.turn]
    assert legal(game) == opens


def test_a_player_lays_a_nine_or_the_next_card_down_or_up_a_row():
    game = position(hands=["7C 8C 9H 10C 10S", "6C", "9S"], table="9C", leader=0)
    assert legal(game) == "8C 9H 10C"
    assert refusal(game, "7C") == "7♣ must wait for 8♣"
    assert refusal(game, "10S") == "10♠ has no row until 9♠ is laid"


def test_a_player_who_can_lay_a_card_must_and_one_who_cannot_passes():
    game = position(hands=["8C JC", "6C", "7C"], table="9C", leader=0)
    assert refusal(game, "pass") == "you may not pass while you can lay a card: 8♣"
    assert legal(play(game, "8C")) == "pass"


def test_the_first_player_out_wins_and_the_rest_are_placed_by_their_cards():
    game = play(position(hands=["9C", "8C 7C", "10C"]), "9C")
    assert game.result == koloda.Result((0,), (1, 2), places=(1, 3, 2), stalled=False)


def test_playing_on_for_places_only_the_last_loses():
    game = play(position(hands=["9C", "8C 7C", "10C"], ends="one_left"), "9C 8C 10C")
    assert game.result == koloda.Result((0, 2), (1,), places=(1, 3, 2), stalled=False)


def test_a_position_whose_cards_can_never_be_laid_is_a_stalled_draw():
    assert play(position(hands=["6C", "AC", "KC"], table="9C"), "pass").result.stalled


def test_samples_keep_from_a_player_the_cards_they_passed_on_and_are_otherwise_even():
    game = position(hands=["6C AC", "7C JC", "8C 10C", "QC KC"], table="9C", leader=1)
    view = play(game, "pass").view(0)
    assert view.table["passed_at"] == [None, 1, None, None]
    held = Counter(hands(view.sample(seed))[1] for seed in range(900))
    assert set(held) == {"7C JC", "7C QC", "7C KC", "JC QC", "JC KC", "QC KC"}
    assert all(110 < times < 190 for times in held.values())
