"""A score follows its person and its game, and a change of mind before moving costs nothing."""

import pytest
from table.bench import Bench


def after_a_loss(who="boris", **asked):
    table = Bench("podkidnoy", **asked)
    table.deal()
    table.send(who, "give_up")
    return table


@pytest.mark.parametrize(
    "goes", [("boris", "leave", {}), ("anna", "seat", {"seat": 1, "bot": "novice"})]
)
def test_a_score_follows_a_person_who_leaves_and_returns(goes):
    table = after_a_loss()
    table.send(goes[0], goes[1], **goes[2])
    table.deal()
    table.send("anna", "give_up")
    table.send("clara", "sit", name="Boris")
    table.send("boris", "sit", name="Borya")
    rows = [("Anna", 1, 1), ("Boris", 0, 0), ("Borya", 0, 1)]
    assert table.seats("name", "wins", "losses") == rows


def test_on_a_shared_phone_the_name_says_who_is_back():
    table = Bench("podkidnoy", people=1, players=2)
    table.send("anna", "sit", name="Petya")
    table.deal()
    table.send("anna", "give_up", seat=1)
    table.send("anna", "leave", seat=1)
    table.send("anna", "sit", name="Olya")
    table.send("anna", "sit", name="Petya")
    assert table.seats("name", "losses") == [("Anna", 0), ("Olya", 0), ("Petya", 1)]


def test_each_game_keeps_its_own_score_and_cap():
    table = after_a_loss()
    table.send("anna", "setup", game="prostoy")
    table.deal()
    table.send("anna", "give_up")
    assert table.seats("losses", "fool") == [(1, True), (0, False)]
    table.send("anna", "setup", game="podkidnoy")
    assert table.seats("losses", "fool") == [(0, False), (1, True)]
    table.deal()
    table.send("boris", "give_up")
    assert table.seats("losses") == [0, 2]


def test_a_table_forgets_all_but_the_latest_people():
    table = Bench("podkidnoy", people=1, players=2)
    for number in range(40):
        table.send(f"guest {number}", "sit")
        table.deal()
        table.send(f"guest {number}", "give_up")
        table.send(f"guest {number}", "leave")
    assert len(table.state.lobby.former) == 24
    assert len(table.state.score.losses) <= 26


def against_a_bot():
    table = Bench("podkidnoy", people=1, players=2, start=True)
    table.wait()
    while table.game.turn != 0:
        table.wait()
    return table


@pytest.mark.parametrize("kind", ["restart", "give_up"])
def test_changing_the_setup_before_ones_first_move_costs_no_loss(kind):
    table = against_a_bot()
    assert table.refusal("anna", "restart")[0] == "forbidden"
    table.send("anna", "setup", options={"transfer": True})
    assert "restart" in table.seen_by("anna")["you"]["can"]
    table.send("anna", kind)
    table.wait() if kind == "restart" else table.deal()
    assert (table.game.options["transfer"], table.state.score.deals) == (True, 0)
    assert table.seats("losses") == [0, 0]
    assert table.refusal("anna", "restart", deal=1)[0] == "outdated"


@pytest.mark.parametrize("first", [True, False])
def test_it_is_no_way_out_of_a_deal_that_one_has_played_in(first):
    table = against_a_bot()
    if first:
        table.send("anna", "setup", players=3)
    table.play("anna", table.game.legal_moves()[0])
    table.send("anna", "setup", players=4)
    assert table.refusal("anna", "restart")[0] == "forbidden"
    table.send("anna", "give_up")
    assert table.seats("losses")[0] == 1


@pytest.mark.parametrize(("before", "after"), [(2, 4), (3, 4), (4, 4), (5, 6)])
def test_choosing_teams_adds_the_seats_that_it_needs(before, after):
    table = Bench("podkidnoy", players=before)
    table.send("anna", "setup", options={"teams": True})
    assert table.seats("team") == [0, 1] * (after // 2)


def test_a_new_table_can_be_given_its_opponents():
    bots = [{"level": "master", "character": 3}, None, {"level": "novice", "character": 3}]
    table = Bench("podkidnoy", people=1, players=4, bots=bots, portrait=7)
    assert table.seats("name", "level", "character", "portrait") == [
        ("Anna", None, None, 7),
        ("Koschei", "master", 3, None),
        ("", None, None, None),
        ("Yaga", "novice", 0, None),
    ]
