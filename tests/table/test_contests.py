"""A rated or matched deal: nobody is helped, and walking out is a loss."""

import pytest
from table.bench import SECRET, Bench

from koloda.table.core.commands import Abandon, Admit, Dismiss, Fresh, Present
from koloda.table.core.requests import matched_table
from koloda.table.errors import Refusal
from koloda.table.protocol.requests import NewTable
from koloda.table.state import Seat


def rated(people, **asked):
    table = Bench("podkidnoy", people, **{"players": 2, "rated": True, "hints": True} | asked)
    table.deal()
    return table


def matched(origin):
    table, people = Bench("podkidnoy"), [Seat(owner="anna", name="A"), Seat(owner="boris")]
    asked = NewTable(game="podkidnoy", players=2, clock=30)
    table.open(matched_table("table", origin, people, asked, Fresh("deal", SECRET)), 2)
    table.wait()
    return table


def test_a_rated_deal_has_no_hints_take_backs_stand_ins_or_fresh_starts():
    table = rated(1)
    table.send("anna", "setup", options={"transfer": True}, rated=False)
    assert table.refusal("anna", "restart")[0] == "forbidden"
    while table.game.turn != 0:
        table.wait()
    table.play("anna", table.game.legal_moves()[0])
    seen = table.seen_by("anna")["deal"]
    assert (seen["rated"], seen["hints"], seen["can_take_back"]) == (True, False, False)
    assert table.refusal("anna", "take_back")[0] == "forbidden"
    assert table.refusal("anna", "stand_in", on=True)[0] == "forbidden"


def test_leaving_loses_at_once_and_the_host_cannot_force_it_on_anyone():
    table = rated(3, players=3)
    assert table.refusal("anna", "seat", seat=1, bot=None)[0] == "refused"
    assert table.refusal("anna", "setup", clock=1)[0] == "refused"
    table.send("boris", "leave")
    assert table.state.deal.outcome.losers == (1,)


def test_among_people_there_is_a_clock_and_whoever_lets_it_run_out_twice_loses():
    table = rated(2)
    assert table.state.lobby.clock == 60
    while not table.state.deal.outcome:
        if table.game.turn == 0 and table.step.reason == "timeout":
            table.play("anna", table.game.legal_moves()[0])
        else:
            table.wait()
    assert (table.state.deal.outcome.gave_up, table.state.deal.seats[1].timeouts) == (1, 2)


def test_a_host_cannot_spring_a_clock_of_a_second_on_a_rated_deal():
    assert rated(2, clock=1).state.lobby.clock == 15


def test_withdrawing_a_link_cannot_make_its_member_lose_even_one_who_was_made_host():
    table = rated(2)
    table.apply(Admit("link", "boris", "Boris", None))
    table.send("anna", "host", seat=1)
    with pytest.raises(Refusal):
        table.apply(Dismiss("link"))
    assert table.state.deal.in_play


def test_a_deal_that_nobody_comes_back_to_is_the_persons_loss():
    table = rated(1)
    table.apply(Abandon(table.state.deal.id))
    assert table.state.deal.in_play
    table.disconnect("anna")
    table.apply(Abandon(table.state.deal.id))
    assert table.state.deal.outcome.losers == (0,)


@pytest.mark.parametrize("game", ["drunkard", "podkidnoy"])
def test_neither_pure_chance_nor_a_shared_phone_is_rated(game):
    table = Bench(game, people=1, players=2, rated=True)
    if game == "podkidnoy":
        table.send("anna", "sit", name="Petya")
    table.deal()
    assert not table.state.deal.rated


def test_a_host_cannot_win_rated_deals_from_someone_who_is_away():
    table = rated(2)
    table.send("anna", "give_up")
    table.disconnect("boris")
    table.deal()
    assert not (table.state.deal.rated or table.state.deal.contest)


@pytest.mark.parametrize("origin", ["quick", "round"])
def test_matched_players_have_no_host_and_a_rematch_needs_them_all(origin):
    table = matched(origin)
    assert table.refusal("clara", "sit", seat=0)[0] == "refused"
    assert table.refusal("anna", "setup", clock=0)[0] == "forbidden"
    table.send("anna", "give_up")
    table.wait(600)
    assert table.refusal("boris", "claim_host")[0] == "refused"
    if origin == "round":
        assert table.refusal("anna", "deal")[0] == "refused"
        return
    table.send("anna", "deal")
    assert table.state.deal.number == 1
    table.send("boris", "deal")
    assert table.state.deal.number == 2


def test_a_tournaments_table_waits_for_its_second_player_and_an_onlooker_starts_no_clock():
    people, asked = [Seat(owner="anna"), Seat(owner="boris", name="B")], NewTable(game="podkidnoy")
    table = Bench("podkidnoy")
    table.open(matched_table("table", "round", people, asked, Fresh("deal", SECRET)), 0)
    table.apply(Present(frozenset({"teacher"})))
    assert table.state.step is None
    table.wait(600)
    table.apply(Present(frozenset({"teacher", "anna"})))
    assert table.state.deadline == table.now + 60
    assert table.seen_by("anna")["deal"]["headline"] == "Not here yet: B"
