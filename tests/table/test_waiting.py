from table.bench import Bench

HANDS = ["7H 7C 6D AD", "9H 10C KH QD 8S", "7D 9C JC", "10D AC"]


def bout(hands=HANDS, **more):
    return Bench.at("podkidnoy", hands, **more)


def waiting(table, who):
    return [(held["move"], held["on"]) for held in table.seen_by(who)["deal"]["waiting"]]


def test_two_cards_of_a_rank_are_led_together():
    assert bout().play("anna", "7H", "7C") == ["7H", "7C"]


def test_a_lead_with_one_bad_card_is_refused_whole():
    table = bout()
    why = table.refusal("anna", "move", moves=["7H", "AD"])
    assert why == ("illegal", "A♦ matches no rank on the table")
    assert table.game.moves == ()


def test_a_card_thrown_in_early_waits_and_only_its_owner_sees_it():
    table = bout()
    table.play("anna", "7H")
    others = [table.seen_by(who) for who in ("anna", "boris", "dima", "onlooker")]
    assert table.play("clara", "7D") == []
    assert waiting(table, "clara") == [("7D", None)]
    assert [table.seen_by(who) for who in ("anna", "boris", "dima", "onlooker")] == others


def test_a_waiting_card_is_played_in_the_engines_order():
    table = bout()
    table.play("anna", "7H")
    table.play("clara", "7D")
    assert table.play("boris", "KH") == ["KH"]
    assert table.play("anna", "pass") == ["pass", "7D"]
    assert waiting(table, "clara") == []


def test_a_waiting_card_comes_back_when_the_room_is_gone():
    table = bout(["7H 7C 6D", "9H 9C", "7D AC"])
    table.play("anna", "7H")
    table.play("clara", "7D")
    table.play("anna", "7C")
    assert table.returned == {2: ["7D"]}


def test_a_card_meant_for_one_defender_does_not_become_its_owners_cover():
    table = bout(["7H 6D", "7C 9H", "7S AC KC"], transfer=True)
    table.play("anna", "7H")
    table.play("clara", "7S")
    assert table.play("boris", "transfer 7C") == ["transfer 7C"]
    assert table.returned == {2: ["7S"]}


def test_a_waiting_card_can_be_taken_back():
    table = bout()
    table.play("anna", "7H")
    table.play("clara", "7D", "pass")
    table.send("clara", "withdraw", moves=["7D"])
    assert (waiting(table, "clara"), table.seen_by("clara")["deal"]["passing"]) == ([], True)
    table.send("clara", "withdraw")
    assert not table.seen_by("clara")["deal"]["passing"]


def test_a_card_dropped_on_a_later_attack_waits_for_the_oldest():
    table = bout()
    table.play("anna", "7H", "7C")
    assert table.play("boris", "8S", on="7C") == []
    assert waiting(table, "boris") == [("8S", "7C")]
    assert table.play("boris", "9H", on="7H") == ["9H", "8S"]


def test_a_cover_that_waits_comes_back_when_the_defender_takes():
    table = bout()
    table.play("anna", "7H", "7C")
    table.play("boris", "10C", on="7C")
    table.play("boris", "take")
    assert table.returned == {1: ["10C"]}


def test_a_card_dropped_on_an_attack_that_it_does_not_beat_says_so():
    table = bout()
    table.play("anna", "7H", "7C")
    assert table.refusal("boris", "move", moves=["9H"], on="7C")[1] == "9♥ does not beat 7♣"


def test_everyone_with_nothing_to_throw_in_passes_in_one_pause():
    table = bout(["7H 6D", "KH QD", "9C JC", "10D AC"])
    table.play("anna", "7H")
    assert table.play("boris", "KH") == ["KH"]
    assert table.seen_by("anna")["deal"]["asked"] == []
    assert table.step.delay == 0.8
    assert table.wait() == ["pass", "pass", "pass"]


def test_the_pause_stops_at_a_player_who_has_a_card_to_throw_in():
    table = bout(["7H 6D", "KH QD", "9C JC", "7D AC"])
    table.play("anna", "7H")
    table.play("boris", "KH")
    assert table.wait() == ["pass", "pass"]
    assert (table.step, table.seen_by("dima")["deal"]["asked"]) == (None, [3])


def test_at_a_strict_table_everyone_taps():
    table = bout(["7H 6D", "KH QD"], strict=True)
    table.play("anna", "7H")
    table.play("boris", "KH")
    assert (table.step, table.seen_by("anna")["deal"]["asked"]) == (None, [0])


def test_a_pass_stands_while_nothing_new_can_be_thrown_in():
    table = bout(["7H 7C 6D", "KH QD AD", "7D JC"])
    table.play("anna", "7H", "pass")
    table.play("clara", "7D")
    table.play("boris", "KH")
    assert table.wait() == ["pass", "7D"]
    table.play("boris", "QD")
    assert table.wait() == ["pass", "pass"]


def test_an_early_pass_lapses_when_a_new_rank_gives_something_to_throw_in():
    table = bout(["7H 6D", "9H QD", "9C JC"])
    table.play("anna", "7H")
    table.play("clara", "pass")
    table.play("boris", "9H")
    assert table.wait() == ["pass"]
    assert table.seen_by("clara")["deal"]["asked"] == [2]


def test_an_early_pass_lapses_when_the_defender_takes():
    table = bout(["7H 7C", "9H QD"])
    table.play("anna", "7H", "pass")
    table.play("boris", "take")
    assert table.seen_by("anna")["deal"]["asked"] == [0]


def test_at_a_strict_table_an_early_pass_lapses_at_a_new_rank_whatever_the_hand():
    table = bout(["7H 6D", "9H QD", "AC JC"], strict=True)
    table.play("anna", "7H")
    table.play("clara", "pass")
    table.play("boris", "9H")
    assert table.play("anna", "pass") == ["pass"]


def test_at_a_strict_table_attackers_may_pass_in_any_order():
    table = bout(["7H 6D", "9H QD", "AC JC"], strict=True)
    table.play("anna", "7H")
    table.play("boris", "9H")
    assert table.play("clara", "pass") == []
    assert table.play("anna", "pass") == ["pass", "pass"]


def test_a_forced_pass_in_nine_is_made_after_a_pause():
    table = Bench.at("nine", ["9C 10C", "AH KH", "8C 7C"])
    table.play("anna", "9C")
    assert (table.step.delay, table.wait()) == (0.8, ["pass"])


def test_a_move_from_an_earlier_round_is_refused():
    table = bout(["7H 6D", "9H QD"])
    table.play("anna", "7H")
    table.play("boris", "9H")
    table.wait()
    assert table.refusal("boris", "move", moves=["QD"], round=0)[0] == "outdated"


def test_a_list_of_moves_cannot_probe_the_cards_about_to_be_drawn():
    def answer(guess):
        table = bout(["7H", "9H"], pack="6C 6D 6H 7C 7D 8C 8D 8H 9C 9D 10C 10D 10S")
        table.play("anna", "7H")
        return table.refusal("boris", "move", moves=["9H", guess])

    assert answer("8D") == ("illegal", "There is no room for 8♦")  # he would draw it
    assert answer("AD") == ("illegal", "There is no room for A♦")


def test_a_card_that_a_transfer_has_overtaken_does_not_become_a_cover():
    table = Bench.at("podkidnoy", ["7H 7S 9D", "7C 8C 9C"], transfer=True)
    table.play("anna", "7H")
    table.play("boris", "transfer 7C")
    assert table.refusal("anna", "move", moves=["7S"], seen=1)[0] == "outdated"
    assert table.play("anna", "7S", seen=2) == ["7S"]
