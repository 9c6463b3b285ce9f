"""Whole games agree with figures from elsewhere. Each margin is about four standard errors."""

from statistics import median

from pytest import approx

import koloda


def test_war_with_52_cards_and_three_face_down_lasts_270_tricks():
    stats = koloda.simulate("drunkard", games=30_000, seed=1, cards=52, face_down=3)
    assert stats.rounds / stats.games == approx(270.6, abs=5)


def test_drunkard_lasts_258_tricks_on_average():
    stats = koloda.simulate("drunkard", games=50_000, seed=1)
    assert stats.rounds / stats.games == approx(258, abs=6)


def test_half_the_games_of_drunkard_are_over_in_192_tricks():
    def tricks(seed):
        game = koloda.new("drunkard", seed=seed)
        while game.turn is not None:
            game.play("flip")
        return game.round

    assert median(map(tricks, range(4_000))) == approx(192, abs=14)


def test_random_podkidnoy_lasts_107_moves():
    stats = koloda.simulate("podkidnoy", games=200_000, seed=1)
    assert stats.moves / stats.games == approx(107.0, abs=0.25)


def test_the_dealer_in_akulina_loses_73_games_in_100_of_two_and_55_of_four():
    two, four = (koloda.simulate("akulina", 100_000, players, seed=1) for players in (2, 4))
    assert two.losses[1] / two.games == approx(0.73, abs=0.012)
    assert four.losses[3] / four.games == approx(0.55, abs=0.012)
