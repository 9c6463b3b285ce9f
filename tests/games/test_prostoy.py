import random
from collections import Counter
from functools import partial
from itertools import combinations

from playing import hands, legal, play, refusal

import koloda

position = partial(koloda.setup, "prostoy", trump="S", leader=0)
FIVE = "10C JC QC KC AC"


def test_five_cards_each_and_the_dealers_left_leads():
    game = koloda.new("prostoy", 3, seed=1, dealer=1)
    assert (game.view(None).counts, game.turn) == ((5, 5, 5), 2)


def test_the_dealers_right_leads_at_the_fool():
    assert koloda.new("prostoy", 3, seed=1, dealer=1, first_lead="at_fool").turn == 0


def test_the_leader_always_says_done_even_after_a_last_card():
    assert legal(play(position(hands=["7H", FIVE]), "7H")) == "done"


def test_two_cards_are_not_a_lead():
    game = play(position(hands=["7H 7D 9D", FIVE]), "7H 7D")
    assert refusal(game, "done") == "a lead is one card, a pair and a card, or two pairs and a card"


def test_a_lead_may_not_have_more_cards_than_the_defender_holds():
    game = play(position(hands=["7H 7D 9D", "AC KC"]), "7H")
    assert refusal(game, "7D") == "the defender holds only 2 cards"


def test_four_alike_are_two_pairs():
    game = play(position(hands=["7H 7D 7C 7S 9D", FIVE]), "9D 7H 7D 7C 7S done")
    assert len(game.view(1).table["pairs"]) == 5


def test_a_card_is_legal_exactly_when_the_lead_can_still_be_completed():
    def is_lead(cards):
        return sum(n // 2 for n in Counter(card.rank for card in cards).values()) == len(cards) // 2

    chance = random.Random(1)
    deck = sorted(koloda.new("prostoy", seed=1).deck)
    for _ in range(400):
        hand = chance.sample(deck[:20], chance.randint(1, 9))
        defender = deck[-chance.randint(1, 6) :]
        sizes = [size for size in (1, 3, 5) if size <= len(defender)]
        leads = [set(c) for size in sizes for c in combinations(hand, size) if is_lead(c)]
        game, laid = position(hands=[hand, defender]), set()
        while True:
            cards = {card for lead in leads if laid <= lead for card in lead - laid}
            assert set(game.legal_moves()) == cards | ({"done"} if laid in leads else set())
            if not cards:
                break
            card = chance.choice(sorted(cards))
            laid.add(card)
            game.play(card)


def test_nobody_throws_in():
    game = play(position(hands=["7C 7D", FIVE, "7H"]), "7C done 10C")
    assert (game.round, game.turn) == (1, 1)


def test_a_take_is_everything_on_the_table():
    game = play(position(hands=["7C 7D 8D 9H", FIVE]), "7C 7D 8D done 10C take")
    assert (hands(game)[1], game.turn) == (f"7C 7D 8D {FIVE}", 0)


def test_taking_only_the_unbeaten_cards_discards_the_rest_and_still_loses_the_lead():
    game = position(hands=["7C 7D 8C 9H", FIVE], takes="unbeaten")
    play(game, "7C 7D 8C done 10C take")
    assert "7D" not in game.hands[1]
    assert [pair["given_up"] for pair in game.view(None).table["pairs"]] == [False, True, False]
    game.play("JC")
    assert (hands(game)[1], game.turn) == ("7D QC KC AC", 0)
    assert game.view(None).discard == ("7C", "8C", "10C", "JC")


def test_the_six_of_trumps_swaps_for_the_trump_card_out_of_turn_and_uses_no_turn():
    game = position(hands=["7C", "6S 8D"], pack="9D AS")
    game.play("swap", seat=1)
    view = game.view(0)
    assert (hands(game)[1], view.table["trump_card"], view.turn) == ("8D AS", "6S", 0)
    assert view.known[1] == ("AS",)


def test_there_is_no_swap_in_the_middle_of_ones_own_lead():
    game = play(position(hands=["7C 6S", FIVE], pack="AS"), "7C")
    assert refusal(game, "swap") == "you cannot swap in the middle of your lead"
    assert legal(play(game, "done"), 0) == "swap"


def test_there_is_no_swap_without_a_pack_or_against_the_house_rules():
    assert refusal(position(hands=["6S", FIVE]), "swap") == "the trump card has already been drawn"
    game = position(hands=["6S", FIVE], pack="AS", swap_six=False)
    assert refusal(game, "swap") == "this table plays without swapping the six"


def test_a_sample_in_the_middle_of_a_lead_holds_the_rest_of_it():
    game = position(hands=["7C 8C 9C 7D 8D", FIVE], pack="6H 7H 8H 10H JH QH KH AH AS")
    view = play(game, "7C 8C 9C").view(1)
    for seed in range(20):
        assert {card.rank for card in view.sample(seed).hands[0]} == {"7", "8"}
