from functools import partial

import pytest
from playing import finish, hands, play

import koloda

position = partial(koloda.setup, "drunkard", pickup="as_played")


def flips(game, times):
    return play(game, "flip " * times)


def test_the_first_card_dealt_to_a_player_is_the_top_of_the_pile():
    assert hands(koloda.new("drunkard", deck="7C 8C 9C 2C")) == ["7C 9C", "8C 2C"]


def test_nobody_sees_a_pile_not_even_its_owner():
    view = koloda.new("drunkard", seed=1).view(0)
    assert (view.hand, view.known, view.events()[0].cards) == ((), ((), ()), (None,) * 18)


@pytest.mark.parametrize(
    ("pickup", "pile"), [("as_played", "9C 7S JC"), ("winner_first", "9C JC 7S")]
)
def test_the_highest_rank_takes_the_trick_under_the_pile(pickup, pile):
    game = flips(position(hands=["7S 10C", "JC 9C"], pickup=pickup), 2)
    assert hands(game) == ["10C", pile]


def test_only_those_who_tie_for_the_highest_flip_again_and_it_is_one_trick():
    game = flips(position(hands=["9C 6C 7C", "8C AC", "9D 10D"]), 3)
    assert (game.view(None).table["tied"], game.view(None).phase) == ([0, 2], "tie")
    assert (hands(flips(game, 2))[2], game.round) == ("9C 8C 9D 6C 10D", 1)


def test_a_tied_player_with_no_card_drops_out_and_the_other_takes_without_flipping():
    game = flips(position(hands=["9C", "9D 6D"]), 2)
    assert (hands(game), game.result.losers) == (["", "6D 9C 9D"], (0,))


def test_cards_that_nobody_can_win_stay_for_the_next_trick():
    game = flips(position(hands=["AC", "AD", "6C 7C", "6D 8D"], ends="one_left"), 4)
    assert len(game.view(None).table["cards"]) == 4
    assert hands(flips(game, 2))[3] == "AC AD 6C 6D 7C 8D"


def test_it_is_a_draw_if_nobody_has_cards():
    result = flips(position(hands=["9C", "9D"]), 2).result
    assert (result.losers, result.stalled) == ((), False)


def test_cards_go_face_down_before_a_tie_but_a_last_card_goes_face_up():
    game = flips(position(hands=["9C 6C 7C 8C KC", "9D AD 6D"], face_down=3), 3)
    shown = [laid["card"] for laid in game.view(0).table["cards"]]
    assert shown == ["9C", "9D", None, None, None, "KC"]
    assert flips(game, 1).view(0).known[0] == ("6D", "9C", "9D", "KC")


@pytest.mark.parametrize(("up", "winner"), [("AC", 0), ("KC", 1)])
def test_the_six_is_highest_only_when_an_ace_is_up(up, winner):
    game = flips(position(hands=["6C 7C", f"{up} 7D", "QC 7H"], six_beats_ace=True), 3)
    assert len(game.hands[winner]) == 4


def test_the_game_ends_when_two_are_left_and_places_go_by_lasting_then_by_cards():
    game = finish(position(hands=["6C", "7C 7D", "AC AD", "8C 8D 9D"]))
    assert game.result == koloda.Result((2, 3), (0, 1), places=(4, 3, 1, 2), stalled=False)


def test_a_position_that_comes_back_is_a_stalled_draw():
    game = finish(position(hands=["7C 10C 8C", "JC 9C"], pickup="winner_first"))
    assert game.result.stalled
    assert game.round < 100


def test_a_hundred_thousand_tricks_are_a_stalled_draw():
    game = position(hands=["7C 10C", "JC 9C"], pickup="shuffled", round=99_999)
    assert flips(game, 2).result.stalled


def test_a_sample_keeps_a_shuffled_trick_at_the_bottom_of_its_pile():
    view = flips(koloda.new("drunkard", deck="7C JC 8C 9C 10C 6C"), 2).view(0)
    bottoms = {view.sample(seed).hands[1][-2:] for seed in range(30)}
    assert bottoms == {("7C", "JC"), ("JC", "7C")}
