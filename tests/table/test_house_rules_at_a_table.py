from table.bench import Bench

SHOWING = {"transfer": True, "show_trump": True}


def test_a_card_that_a_showing_has_overtaken_does_not_become_a_cover():
    table = Bench.at("podkidnoy", ["7H 7D 9H", "7S 8C"], **SHOWING)
    table.play("anna", "7H")
    table.play("boris", "show")
    assert table.refusal("anna", "move", moves=["9H"], seen=1)[0] == "outdated"
    assert table.play("anna", "9H", seen=2) == ["9H"]


def test_waiting_cards_come_back_when_their_defender_shows():
    table = Bench.at("podkidnoy", ["7H 9H", "7S 8C", "7D 9D"], **SHOWING)
    table.play("anna", "7H")
    assert table.play("clara", "7D") == []
    table.play("boris", "show")
    assert table.returned == {2: ["7D"]}


def test_jokers_are_led_together_and_one_transfers_the_other():
    table = Bench.at("podkidnoy", ["BJ RJ 6C", "7S 8C"], jokers=True)
    assert table.seen_by("anna")["deal"]["picks"]["BJ"]["more"] == ["RJ"]
    assert table.play("anna", "BJ", "RJ") == ["BJ", "RJ"]

    table = Bench.at("podkidnoy", ["BJ 6C 6D", "RJ 8C"], jokers=True, transfer=True)
    table.play("anna", "BJ")
    assert list(table.seen_by("boris")["deal"]["picks"]) == ["transfer RJ"]
