from functools import partial

import pytest
from playing import hands, legal, play, refusal, stacked

import koloda

position = partial(koloda.setup, "podkidnoy", trump="S", leader=0)


def test_a_card_is_beaten_by_a_higher_one_of_its_suit_or_by_any_trump():
    game = play(position(hands=["10H 6C", "9H JH AC 6S"]), "10H")
    assert legal(game) == "6S JH take"
    assert refusal(game, "9H") == "9♥ does not beat 10♥"
    assert refusal(game, "KH") == "you do not hold K♥"


def test_a_trump_is_beaten_only_by_a_higher_trump():
    assert legal(play(position(hands=["10S", "AH 9S JS"]), "10S")) == "JS take"


def test_nobody_is_the_fool_when_the_last_card_beats_the_last_card():
    game = play(position(hands=["7H", "9H"]), "7H 9H")
    assert game.result == koloda.Result(winners=(), losers=(), places=(1, 1), stalled=False)


def test_the_last_player_with_cards_is_the_fool():
    game = play(position(hands=["7H", "9H 6C"]), "7H 9H")
    assert (game.result.winners, game.result.losers) == ((0,), (1,))
    assert refusal(game, "6C") == "the game is over"


def test_the_holder_of_the_lowest_trump_shows_it_and_leads():
    game = koloda.new("podkidnoy", deck=stacked("9S 8S", bottom="AS"))
    assert game.turn == 1
    assert game.view(None).table["lowest_trump"] == {"seat": 1, "card": "6S"}


def test_with_no_trump_in_any_hand_the_dealers_left_leads():
    game = koloda.setup("podkidnoy", hands=["7H", "6H", "8H"], pack="AS", dealer=0)
    assert game.turn == 1


@pytest.mark.parametrize(("rule", "leader"), [("out_of_fool", 2), ("at_fool", 0)])
def test_the_first_lead_can_be_out_of_the_fool_or_at_the_fool(rule, leader):
    assert koloda.new("podkidnoy", 4, seed=1, dealer=1, first_lead=rule).turn == leader


def test_when_the_deal_uses_every_card_the_dealer_has_the_trump_card():
    game = koloda.new("podkidnoy", 6, seed=1, dealer=2)
    assert game.deck[-1] in game.view(None).known[2]
    assert game.view(None).table["trump"] == game.deck[-1].suit


def test_attackers_throw_in_any_rank_on_the_table_covers_included():
    game = play(position(hands=["7H 7C 9D KD", "9H AC AD"]), "7H 9H")
    assert legal(game) == "7C 9D pass"
    assert refusal(game, "KD") == "K♦ matches no rank on the table"


def test_every_attacker_is_asked_even_without_a_matching_card():
    game = play(position(hands=["7H KD", "9H AC", "QD"]), "7H 9H pass")
    assert (game.turn, legal(game)) == (2, "pass")


def test_after_each_beaten_card_the_asking_starts_again_from_the_leader():
    game = play(position(hands=["7H KD", "9H KC AD", "7C 6D"]), "7H 9H pass 7C KC")
    assert (game.turn, legal(game)) == (0, "KD pass")


def test_a_defender_who_beats_everything_leads_next():
    game = play(position(hands=["7H KD", "9H AC", "QD"]), "7H 9H pass pass")
    assert (game.turn, game.view(None).discard) == (1, ("7H", "9H"))


def test_after_a_take_each_attacker_adds_until_passing_and_the_defender_is_skipped():
    game = play(position(hands=["7H 7C KD", "6D 8D 9D JD", "7D QD"]), "7H take 7C pass 7D pass")
    assert (game.turn, hands(game)[1]) == (2, "6D 7C 7D 7H 8D 9D JD")


def test_the_attack_may_not_outnumber_the_defenders_cards():
    game = play(position(hands=["7H 7C 7D", "6D 8D"]), "7H")
    game.play("7C", seat=0)
    assert refusal(game, "7D", 0) == "the defender has no cards left to answer another"


SEVEN_BY_SEVEN = ["6C 6D 7D 7H 8C 8H 9D AS", "7C 8D 9H 10C 10D 10H JC JD"]
SIX_BEATEN = "6C 7C 6D 8D 7H 9H 7D 10D 8C 10C 8H 10H"


def test_an_attack_stops_at_six_cards():
    assert play(position(hands=SEVEN_BY_SEVEN), SIX_BEATEN).round == 1


def test_without_the_six_card_limit_only_the_defenders_hand_limits_it():
    game = play(position(hands=SEVEN_BY_SEVEN, six_card_limit=False), SIX_BEATEN)
    assert legal(game) == "9D pass"


@pytest.mark.parametrize(("discard", "bouts"), [("", 1), ("KC AC", 0)])
def test_the_first_discard_can_be_limited_to_five_cards(discard, bouts):
    game = position(hands=SEVEN_BY_SEVEN, first_discard_five=True, discard=discard)
    assert play(game, SIX_BEATEN.removesuffix("8H 10H")).round == bouts


def test_only_the_leader_may_add_cards_out_of_turn():
    game = play(position(hands=["7H 7C KD", "9H 8C AD", "7D"]), "7H")
    assert (legal(game, 0), legal(game, 2)) == ("7C", "")
    assert game.view(2).early_moves() == ["7D", "pass"]
    assert refusal(game, "7D", 2) == "it is not your turn"


def test_the_defender_answers_the_oldest_card_first():
    game = play(position(hands=["7H 7C KD", "9H 8C AD"]), "7H")
    game.play("7C", seat=0)
    assert refusal(game, "8C") == "8♣ does not beat 7♥, which must be answered first"
    assert [pair["covers"] for pair in game.view(1).table["pairs"]] == [["9H"], ["8C"]]
    assert [pair["covers"] for pair in game.view(0).table["pairs"]] == [[], []]


def test_the_leader_refills_first_and_the_defender_last():
    game = position(hands=["6C 7C 8C 9C 10C 7H", "9H 6D", "7D 8D 9D 10D JD"], pack="AC AD AS")
    play(game, "7H 9H pass pass")
    assert [hand[-1] for hand in game.hands] == ["AC", "AS", "AD"]
    assert game.view(None).known == ((), ("AS",), ())


def test_a_player_is_out_only_after_the_refill():
    game = play(position(hands=["7H", "9H"], pack="AS"), "7H 9H")
    assert game.result.losers == (0,)


def test_the_lead_moves_on_left_from_a_player_who_is_out():
    game = play(position(hands=["7H KD", "9H", "QD", "JD"]), "7H 9H")
    assert (game.turn, game.view(None).out) == (2, ((1,),))


def test_a_hundred_takes_in_a_row_are_a_stalled_draw():
    game = position(hands=["7H KD", "6C 6D"], takes_in_a_row=99)
    assert play(game, "7H take pass").result.stalled


@pytest.mark.parametrize(
    ("rule", "asked"), [("all", [0, 2, 3]), ("neighbours", [0, 2]), ("leader", [0])]
)
def test_the_house_rules_say_who_may_throw_in(rule, asked):
    game = play(position(hands=["7H KD", "9H AC", "QD", "JD"], throw_in=rule), "7H 9H")
    while game.round == 0:
        game.play("pass")
    assert [seat for seat, move in game.moves if move == "pass"] == asked


def test_nobody_throws_in_at_a_partner():
    game = play(position(hands=["7H KD", "9H AC", "QD", "7D"], teams=True), "7H 9H")
    assert refusal(game, "7D", 3) == "nobody throws in at a partner"
    assert play(game, "pass pass").round == 1


def test_an_empty_seat_is_played_by_its_next_partner():
    game = position(hands=["7H KD", "", "QD", "9H AC"], teams=True)
    assert game.view(None).table["defender"] == 3
    table = play(game, "7H 9H pass pass").view(None).table
    assert (table["leader"], table["defender"]) == (3, 2)


def test_the_whole_team_loses_when_the_other_has_no_cards():
    game = play(position(hands=["7H", "6C 6D", "", ""], teams=True), "7H take")
    assert (game.result.winners, game.result.losers) == ((0, 2), (1, 3))


def test_a_transfer_makes_the_defender_the_leader_against_the_next_player():
    game = play(position(hands=["7H KD", "7C AC", "8H 8C"], transfer=True), "7H transfer 7C")
    table = game.view(None).table
    assert (table["leader"], table["defender"], game.turn) == (1, 2, 2)


def test_a_trump_can_either_beat_or_transfer():
    game = play(position(hands=["7H KD AD", "7S 7C"], transfer=True), "7H")
    assert legal(game) == "7S take transfer 7C transfer 7S"
    assert refusal(game, "7C") == "7♣ does not beat 7♥; to transfer, say “transfer 7♣”"


def test_the_next_player_must_hold_enough_cards_for_a_transfer():
    game = play(position(hands=["7H KD", "7C AC"], transfer=True), "7H")
    assert refusal(game, "transfer 7C") == "the next player would need 2 cards to answer"


def test_there_is_no_transfer_after_beating():
    game = play(position(hands=["7H 7D KD AD QD", "7C 9H AC"], transfer=True), "7H 9H 7D")
    assert refusal(game, "transfer 7C") == "you cannot transfer once you have beaten a card"


def test_a_transfer_passes_over_someone_who_has_just_laid_a_last_card():
    game = position(hands=["7H", "7C AC AD AH", "7D 8H 8C"], transfer=True)
    assert play(game, "7H transfer 7C transfer 7D").turn == 1


def test_a_sample_gives_nobody_a_trump_below_the_one_shown_until_they_draw():
    deck = stacked("10S 6C 7C 8C 9C 10C JC QC KC AC 6D 7D", bottom="AS")
    game = koloda.new("podkidnoy", deck=deck)
    low = {"6S", "7S", "8S", "9S"}

    def most_held():
        samples = (game.view(None).sample(seed) for seed in range(300))
        return max(len(low & set(sample.hands[1])) for sample in samples)

    assert most_held() == 0
    play(game, "7C 8C pass")
    assert most_held() == 1
