from collections import Counter
from functools import partial

import pytest
from playing import finish, hands, legal, play, positions, refusal

import koloda

position = partial(koloda.setup, "akulina")


@pytest.mark.parametrize(("players", "cards"), [(None, 32), (6, 32), (7, 52), (26, 52)])
def test_the_deck_has_32_cards_up_to_six_players_and_then_52(players, cards):
    assert sum(koloda.new("akulina", players).view(None).counts) == cards


def test_the_dealers_left_pulls_from_the_nearest_player_on_the_right_who_has_cards():
    game = position(hands=["7H", "QS QH", "7D 8D 8H", ""], opening_pulls=1)
    assert (game.turn, legal(game)) == (0, "pull 1 pull 2 pull 3")
    assert refusal(game, "pull 4") == "your neighbour holds only 3 cards"


def test_pairs_are_discarded_only_when_everyone_has_pulled_once():
    game = play(koloda.new("akulina", seed=1), "pull 1 pull 1 pull 1")
    assert game.view(None).discard == ()
    game.play("pull 1")
    for hand in game.hands:
        ranks = [card.rank for card in hand if card != "QS"]
        assert len(set(ranks)) == len(ranks)


def test_of_three_alike_the_first_two_go_and_the_witch_never_does():
    game = position(hands=["7S 7D 7C QS QH", "7H QD QC"], opening_round=False)
    assert hands(game) == ["7S QH QS", "7H"]


def test_pairs_by_colour_leave_the_queen_of_clubs_with_the_witch():
    game = position(hands=["7C 7D 7S QC QS", "7H QD QH"], opening_round=False, pairs="colour")
    assert hands(game) == ["7D QC QS", "7H"]


def test_a_pair_is_discarded_as_soon_as_it_is_made_and_the_last_with_cards_loses():
    game = play(position(hands=["7H QS QH", "7D"], leader=0), "pull 1")
    assert (hands(game), game.result.losers) == (["QH QS", ""], (0,))


def test_without_an_opening_round_the_game_may_end_before_any_move():
    game = position(hands=["7H 7D", "QS QH"], opening_round=False)
    assert (game.turn, game.result.losers) == (None, (1,))


def test_the_place_pulled_from_tells_nothing():
    games = (position(hands=["7H", "8H 9H QS"], seed=seed) for seed in range(600))
    pulled = Counter(play(game, "pull 1").hands[0][-1] for game in games)
    assert all(160 < pulled[card] < 240 for card in ("8H", "9H", "QS"))


def test_only_the_two_players_see_the_card_pulled():
    game = play(position(hands=["7H", "7D QH", "QS"], leader=0), "pull 1")
    assert [game.view(seat).events(1)[0].cards for seat in (0, 1, 2)] == [("QS",), (None,), ("QS",)]
    assert game.view(2).known[0] == ("QS",)


def test_a_card_given_away_is_known_to_stay_when_the_next_pull_makes_another_pair():
    def after_two_pulls(seed):
        game = position(hands=["QS 9H", "8H", "8D QH", "9D"], leader=1, seed=seed)
        return play(game, "pull 1 pull 1")

    game = next(g for g in map(after_two_pulls, range(99)) if hands(g)[1:3] == ["QS", "QH"])
    assert game.view(0).known[1] == ("QS",)


def test_a_pull_that_makes_no_pair_tells_the_giver_what_the_neighbour_lacks():
    game = position(hands=["7H", "8H", "7D 8D", "QS QH"], leader=1)
    assert "7D" in game.view(0).possible(1)
    game.play("pull 1")
    assert ["7D" in game.view(seat).possible(1) for seat in (0, None)] == [False, True]


def test_no_sample_leaves_a_pair_in_a_hand():
    for game in positions("akulina", {"players": 2, "cards": 52, "pairs": "colour"}, every=3):
        sample = game.view(None).sample(seed=1)
        assert sample.view(None).counts == game.view(None).counts
        assert sample.view(None).discard == game.view(None).discard


def test_a_position_whose_cards_never_pair_ends_in_a_stalled_draw():
    assert finish(position(hands=["7H 8H", "9H 10H"])).result.stalled
