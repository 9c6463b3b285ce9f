import pytest
from table.bench import Bench


def test_a_table_for_friends_keeps_its_other_seats_open():
    assert Bench("nine", people=1, players=3).seats("kind") == ["person", "open", "open"]


def test_one_tap_seats_bots_with_names_in_the_readers_language():
    table = Bench("nine", people=1, players=3, start=True, level="random", name="")
    assert table.seats("name", "level") == [
        ("Player 1", None),
        ("Yaga", "random"),
        ("Leshy", "random"),
    ]
    seats = table.seen_by("anna", "ru")["deal"]["seats"]
    assert [seat["name"] for seat in seats] == ["Игрок 1", "Яга", "Леший"]


def test_a_newcomer_takes_an_open_seat_then_a_bots_then_a_new_one():
    table = Bench("podkidnoy", people=1, players=3, options={"cards": 24})
    table.send("anna", "seat", seat=1, bot="casual")
    for who in ("boris", "clara", "dima"):
        table.send(who, "sit", name=who)
    assert table.seats("name") == ["Anna", "clara", "boris", "dima"]
    assert table.refusal("eva", "sit") == ("refused", "The table is full")
    assert table.refusal("eva", "sit", seat=2) == ("refused", "That seat is taken")


def test_a_late_comer_watches_this_deal_and_plays_the_next():
    table = Bench("podkidnoy")
    table.deal()
    table.send("clara", "sit", name="Clara")
    deal = table.seen_by("clara")["deal"]
    assert (deal["yours"], deal["view"]["hand"], len(deal["seats"])) == ([], [], 2)
    table.send("anna", "give_up")
    table.deal()
    assert len(table.seen_by("clara")["deal"]["view"]["hand"]) == 6


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("setup", {"clock": 15}),
        ("seat", {"seat": 0, "bot": None}),
        ("swap_seats", {"seat": 0, "other": 1}),
        ("host", {"seat": 1}),
    ],
)
def test_only_the_host_changes_the_table(kind, fields):
    why = Bench("podkidnoy").refusal("boris", kind, **fields)
    assert why == ("forbidden", "Only the host can change the table")


def test_a_guest_who_asks_for_the_deal_is_only_marked_ready():
    table = Bench("podkidnoy")
    table.send("boris", "deal")
    assert (table.state.deal, table.seats("ready")) == (None, [False, True])


def test_house_rules_that_cannot_be_dealt_are_refused():
    why = Bench("podkidnoy").refusal("anna", "setup", options={"teams": True}, players=2)
    assert why == ("refused", "Teams need 4 or 6 players, not 2")


def test_fewer_seats_never_means_fewer_people():
    table = Bench("podkidnoy", people=3, players=5)
    table.send("anna", "seat", seat=4, bot="casual")
    table.send("anna", "setup", players=4)
    assert table.seats("kind") == ["person", "person", "person", "bot"]
    assert table.refusal("anna", "setup", players=2)[0] == "refused"


def test_another_game_starts_from_its_own_defaults_with_seats_enough():
    table = Bench("podkidnoy", options={"transfer": True})
    table.send("anna", "setup", game="Девятка")
    shown = table.seen_by("anna")["table"]
    assert shown["options"] == {"cards": 36, "opens": "9C", "ends": "first_out"}
    assert table.seats("kind") == ["person", "person", "open"]


def test_the_host_arranges_teams_and_a_team_gives_up_together():
    table = Bench("podkidnoy", people=4, options={"teams": True})
    table.send("anna", "swap_seats", seat=1, other=2)
    assert table.seats("name", "team") == [("Anna", 0), ("Clara", 1), ("Boris", 0), ("Dima", 1)]
    table.deal()
    table.send("boris", "give_up")
    assert table.state.deal.outcome.losers == (0, 2)


def test_a_bot_plays_out_the_hand_of_a_freed_seat_which_its_owner_no_longer_sees():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD"])
    table.send("anna", "seat", seat=1, bot=None)
    deal = table.seen_by("boris")["deal"]
    assert (deal["seats"][1]["kind"], deal["seats"][1]["name"]) == ("bot", "Boris")
    assert (deal["view"]["hand"], deal["seats"][1]["left"]) == ([], True)
    table.play("anna", "7H")
    assert table.wait() == ["9H"]


def test_hosting_passes_to_someone_who_is_present():
    table = Bench("nine", people=3)
    table.disconnect("boris")
    table.send("anna", "leave")
    assert table.seats("kind", "host") == [("open", False), ("person", False), ("person", True)]


def test_whoever_sits_at_a_deserted_table_hosts_it():
    table = Bench("podkidnoy", people=1, players=2)
    table.send("anna", "leave")
    table.send("boris", "sit")
    assert table.state.lobby.host == "boris"


def test_hosting_can_be_claimed_only_from_a_host_who_has_gone():
    table = Bench("podkidnoy")
    assert table.refusal("boris", "claim_host")[0] == "refused"
    table.disconnect("anna")
    table.wait(59)
    assert table.refusal("boris", "claim_host")[0] == "refused"
    table.wait(1)
    assert table.refusal("onlooker", "claim_host")[0] == "forbidden"
    table.send("boris", "claim_host")
    assert table.state.lobby.host == "boris"


def test_nobody_moves_renames_or_leaves_for_another():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD"])
    for kind, fields in [("move", {"moves": ["7H"]}), ("give_up", {}), ("leave", {})]:
        assert table.refusal("boris", kind, seat=0, **fields)[0] == "forbidden"
    assert table.refusal("boris", "rename", seat=0, name="Fool")[0] == "forbidden"


def test_a_name_is_one_short_line_that_cannot_turn_the_text_around_it():
    table = Bench("podkidnoy")
    table.send("boris", "rename", name=" <b>{name}\n\u202e\x1b\ud800Боря ")
    assert table.seats("name")[1] == "<b>{name} Боря"
    why = table.refusal("boris", "rename", name="x" * 21)
    assert why == ("malformed", "A name may have 20 characters at most")
