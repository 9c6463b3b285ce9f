"""The casual bot's rules of thumb."""

from playing import play

import koloda


def choice(name, hands, moves="", **position):
    if koloda.rules(name).has_fool:
        position["trump"] = "S"
    game = play(koloda.setup(name, hands=hands, leader=0, **position), moves)
    return koloda.bot("casual").choose(game.view(game.turn))


def test_it_leads_low_and_keeps_its_trumps():
    assert choice("podkidnoy", ["6S 9H KD", "AC"]) == "9H"


def test_it_beats_with_the_cheapest_card():
    assert choice("podkidnoy", ["7H", "6S AH 9H"], "7H") == "9H"


def test_it_throws_in_no_trump_while_the_pack_lasts():
    assert choice("podkidnoy", ["7H 7S", "9H AC"], "7H 9H", pack="AS") == "pass"


def test_it_transfers_rather_than_spend_a_card():
    assert choice("podkidnoy", ["7H 8C 9C", "7D AH"], "7H", transfer=True) == "transfer 7D"


def test_it_takes_at_once_when_it_cannot_beat_the_whole_lead():
    assert choice("prostoy", ["7H 7D 8C", "9H 9D 6C"], "7H 7D 8C done") == "take"


def test_it_swaps_the_six():
    assert choice("prostoy", ["6S 7H", "AC"], pack="AS") == "swap"


def test_in_nine_it_opens_the_way_to_its_own_cards_and_holds_back_the_others():
    assert choice("nine", ["8C 10C QC AC", "7C 6C JC", "KC"], table="9C") == "10C"
