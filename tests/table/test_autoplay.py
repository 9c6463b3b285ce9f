from table.bench import Bench

import koloda
from koloda.table.core import apply
from koloda.table.core.commands import AskBot, BotsMoved, Tick


def test_a_bot_takes_a_human_moment():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD"], people=1)
    table.play("anna", "7H")
    assert 0.6 < table.step.delay < 1.2


def test_nothing_moves_while_nobody_is_connected():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD"], people=1, clock=15)
    table.play("anna", "7H")
    table.disconnect("anna")
    assert table.step is None


def test_a_bots_whole_lead_lands_together():
    table = Bench.at("prostoy", ["9H 9C AD", "7H 7C 8D"], people=1, leader=1)
    assert table.wait()[-1] == "done"


def test_a_bot_swaps_the_six_out_of_turn():
    table = Bench.at("prostoy", ["9H 9C", "6S 7C"], people=1, pack="8D AS")
    assert table.wait() == ["swap"]
    assert table.game.hands[1] == ("7C", "AS")


def test_a_bot_answers_in_the_same_pause_whether_or_not_it_could_throw_in():
    def pause(bots_hand):
        table = Bench.at("podkidnoy", ["7H", "AH QD", bots_hand], people=2)
        table.play("anna", "7H")
        table.play("boris", "AH")
        return table.step.delay

    assert pause("AS 6C") == pause("9C 6C") == 0.8


def test_with_no_clock_a_table_waits_for_ever():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD"])
    table.disconnect("anna")
    assert table.step is None


def test_a_bot_is_asked_when_the_clock_runs_out_and_not_before():
    state = Bench.at("podkidnoy", ["6H 6D AC", "9H QD KC"], clock=15).state
    assert apply(state, Tick(), now=state.deadline - 0.1)[1] == []
    assert apply(state, Tick(), now=state.deadline)[1] == [AskBot(seat=0, reason="timeout")]


def test_a_bots_answer_to_an_earlier_state_is_dropped():
    state = Bench.at("podkidnoy", ["6H 6D AC", "9H QD KC"], clock=15).state
    late = BotsMoved(AskBot(0, "timeout"), state.version - 1, [(0, "6H")])
    assert apply(state, late, now=state.deadline) == (state, [])


def test_when_the_clock_runs_out_a_bot_moves_and_the_second_time_it_stays():
    table = Bench.at("podkidnoy", ["6H 6D AC", "9H QD KC"], clock=15)
    assert (table.step.delay, table.step.seat, len(table.wait())) == (15, 0, 1)
    assert not table.state.deal.seats[0].stand_in
    table.play("boris", "take")
    table.wait()
    assert table.state.deal.seats[0].stand_in


def test_a_bot_stands_in_only_for_someone_who_is_away_at_the_hosts_word():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD", "AC KC"])
    assert table.refusal("anna", "stand_in", seat=1, on=True)[0] == "forbidden"
    table.disconnect("boris")
    assert table.refusal("clara", "stand_in", seat=1, on=True)[0] == "forbidden"
    table.send("anna", "stand_in", seat=1, on=True)
    table.play("anna", "7H")
    assert table.wait() == ["9H"]


def test_any_player_may_call_a_stand_in_for_the_host():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD"])
    table.disconnect("anna")
    assert table.seen_by("onlooker")["deal"]["seats"][0]["can"] == []
    table.send("boris", "stand_in", seat=0, on=True)
    assert table.wait() == ["6D"]


def test_a_move_takes_the_seat_back_from_a_stand_in():
    table = Bench.at("podkidnoy", ["7H 6D", "9H QD"])
    table.send("anna", "stand_in", on=True)
    table.play("anna", "7H")
    assert not table.state.deal.seats[0].stand_in


def test_drunkard_skips_to_its_end_only_when_everyone_asks():
    table = Bench("drunkard")
    table.deal()
    first, second = ("anna", "boris")[:: 1 if table.game.turn == 0 else -1]
    table.send(first, "forward", mode="end")
    assert (table.wait(), table.step) == (["flip"], None)
    table.send(second, "forward", mode="end")
    while table.step:
        assert 1 < len(table.wait()) <= 5000
    assert koloda.load(table.record).result == table.game.result


def test_a_game_of_skill_is_fast_forwarded_only_by_those_who_are_out():
    table = Bench.at("podkidnoy", ["7H", "9H QD KD", "6C 8C AC"], people=1)
    assert table.refusal("anna", "forward", mode="end")[0] == "forbidden"
    table.play("anna", "7H")
    while not table.game.view(0).out:
        table.wait()
    assert table.refusal("anna", "give_up") == ("forbidden", "You are already out")
    table.send("anna", "forward", mode="end")
    table.wait()
    assert table.state.deal.outcome.places[0] == 1
