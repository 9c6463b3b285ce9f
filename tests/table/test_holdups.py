"""Nobody can hold up a table."""

import pytest
from table.bench import Bench

from koloda.table.core.commands import Present, Show

HANDS = ["7H 8C 9C", "9H 10C JC", "QH KC AC"]


def can(table, who):
    """What someone may do about the wait."""
    seen = table.seen_by(who)
    others = [seat for seat in (seen["deal"] or {"seats": []})["seats"] if not seat["you"]]
    return {name for part in (seen["you"], *others) for name in part["can"]} & {
        *("nudge", "stand_in", "claim_host")
    }


def reconnect(table, who):
    table.disconnect(who)
    table.apply(Present(table.state.presence.people | {who}, who))


def test_an_idle_host_can_be_nudged_after_half_a_minute_and_replaced_after_one():
    table = Bench.at("podkidnoy", HANDS)
    table.wait(29.9)
    assert (can(table, "boris"), table.effects) == (set(), [])
    table.wait(0.2)
    assert (can(table, "boris"), can(table, "anna"), table.effects) == ({"nudge"}, set(), [Show()])
    held_up = {"player": "p1", "seat": 0, "you": False, "text": "Waiting for Anna"}
    assert table.seen_by("clara")["table"]["held_up"] == held_up
    assert table.refusal("boris", "stand_in", seat=0, on=True)[0] == "forbidden"
    assert table.refusal("boris", "claim_host")[0] == "refused"
    table.wait(30)
    assert can(table, "clara") == {"nudge", "stand_in", "claim_host"}
    assert can(table, "onlooker") == set()
    assert table.refusal("boris", "stand_in", seat=2, on=True)[0] == "forbidden"
    table.send("boris", "stand_in", seat=0, on=True)
    assert table.wait() == ["7H"]
    assert table.seen_by("clara")["table"]["held_up"] is None
    table.send("clara", "claim_host")
    assert table.state.lobby.host == "clara"


def test_an_idle_guest_can_be_replaced_by_anyone_and_gives_nobody_the_table():
    table = Bench.at("podkidnoy", HANDS, leader=1)
    table.wait(61)
    assert can(table, "clara") == can(table, "anna") == {"nudge", "stand_in"}


def test_only_a_move_starts_the_wait_again():
    table = Bench.at("podkidnoy", HANDS)
    table.wait(50)
    table.send("anna", "rename", name="Anya")
    reconnect(table, "anna")
    reconnect(table, "boris")
    table.wait(11)
    assert "stand_in" in can(table, "clara")
    table.play("anna", "7H")
    assert can(table, "clara") == set()


@pytest.mark.parametrize("played", [False, True])
def test_a_host_who_does_not_deal_can_be_replaced(played):
    table = Bench.at("podkidnoy", HANDS) if played else Bench("podkidnoy", people=3)
    if played:
        table.wait(50)
        table.send("clara", "give_up")
    table.wait(59)
    table.send("boris", "deal")
    assert can(table, "boris") == {"nudge"}
    table.wait(2)
    table.send("boris", "claim_host")
    assert can(table, "clara") == set()
    table.deal()
    assert table.state.deal.in_play


def test_a_host_who_is_setting_the_table_up_is_not_idle():
    table = Bench("podkidnoy")
    table.wait(59)
    table.send("anna", "setup", options={"transfer": True})
    table.wait(29)
    assert can(table, "boris") == set()


def test_a_clock_is_left_to_run_out():
    table = Bench.at("podkidnoy", HANDS, clock=120)
    table.wait(119)
    assert can(table, "boris") == {"nudge"}


def test_children_take_as_long_as_they_like_and_so_does_someone_alone():
    table, alone = Bench("nine", people=3, gentle=True), Bench.at("podkidnoy", HANDS, people=1)
    table.wait(600)
    assert can(table, "boris") == set()
    table.deal()
    for waiting in (table, alone):
        waiting.wait(600)
        assert waiting.state.wait is None


def test_a_hand_that_was_lent_or_taken_stays_with_the_bot_until_one_tap():
    table = Bench.at("podkidnoy", HANDS)
    table.send("clara", "stand_in", on=True)
    table.wait(61)
    table.send("boris", "stand_in", seat=0, on=True)
    table.disconnect("boris")
    table.send("anna", "stand_in", seat=1, on=True)
    for who in ("anna", "boris", "clara"):
        reconnect(table, who)
    seats = table.seen_by("anna")["deal"]["seats"]
    assert [seat["stand_in_for"] for seat in seats] == ["idle", None, "asked"]
    table.send("anna", "stand_in", on=False)
    assert table.seen_by("anna")["deal"]["asked"] == [0]
