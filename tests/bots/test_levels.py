import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from playing import every_table, play, positions

import koloda
from koloda.bots.decision import Decision
from koloda.bots.solver.moves import value_after
from koloda.engine.interface import action_for
from koloda.turns import play_out

position = partial(koloda.setup, "podkidnoy", trump="S", leader=0)


def played(name, table, level, seed=1, **budget):
    game = koloda.new(name, seed=seed, **table)
    play_out(game, [koloda.bot(level, seat, **budget) for seat in range(game.players)])
    return game


@every_table
@pytest.mark.parametrize("level", ["novice", "skilled", "expert", "master"])
def test_a_bot_with_a_seed_plays_a_whole_game_the_same_way_on_any_thread(name, table, level):
    here = played(name, table, level, work=2_000)
    with ThreadPoolExecutor(1) as pool:
        there = pool.submit(played, name, table, level, work=2_000).result()
    assert here.result is not None
    assert here.record() == there.record()


@pytest.mark.parametrize("level", ["skilled", "expert", "master"])
@pytest.mark.parametrize(
    ("name", "table"), [("podkidnoy", {}), ("prostoy", {"players": 3}), ("nine", {"players": 4})]
)
def test_a_bot_chooses_alike_in_games_that_it_cannot_tell_apart(name, table, level):
    for game in positions(name, table, seeds=[1], every=5):
        if (seat := game.turn) is not None:
            views = game.view(seat), game.view(seat).sample(seed=1).view(seat)
            assert len({koloda.bot(level, 1, work=5_000).choose(view) for view in views}) == 1


@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_searching_bot_never_throws_a_small_ending_away(level):
    chance, telling = random.Random(1), 0
    for seed in range(40):
        dealt = koloda.new("podkidnoy", cards=24, seed=seed).deck
        game = position(hands=[dealt[:4], dealt[4:8]])
        while game.turn is not None:
            best = koloda.solve(game).best
            telling += len(best) < len(game.legal_moves())
            assert koloda.bot(level, seed).choose(game.view(game.turn)) in best
            game.play(chance.choice(game.legal_moves()))
    assert telling > 40


def test_an_expert_does_not_open_a_game_with_a_high_trump_when_it_has_low_cards():
    tried = 0
    for seed in range(150):
        view = koloda.new("podkidnoy", seed=seed, first_lead="out_of_fool").view(0)
        trump = view.table["trump"]
        high_trumps = {"Q" + trump, "K" + trump, "A" + trump} & set(view.hand)
        if high_trumps and any(card[0] in "678" and card[1] != trump for card in view.hand):
            tried += 1
            assert koloda.bot("expert", seed, work=1_000).choose(view) not in high_trumps
    assert tried > 30


def test_in_nine_an_expert_holds_back_the_card_that_others_need():
    hands = ["8C 10C QC", "JC 7C", "6C KC AC"]
    game = koloda.setup("nine", hands=hands, table="9C", leader=0)
    assert koloda.bot("expert", 1).choose(game.view(0)) == "10C"


def test_a_novice_errs_as_a_beginner_does_and_never_takes_what_it_can_beat():
    game = play(position(hands=["7H 7S", "9H 6S AC"], pack="AS"), "7H")
    assert {koloda.bot("novice", seed).choose(game.view(1)) for seed in range(30)} == {"9H", "6S"}


def test_a_skilled_bot_errs_only_towards_the_rule_of_thumb_or_by_a_little():
    strayed = 0
    for seed in range(10):
        game, skilled = koloda.new("podkidnoy", seed=seed), koloda.bot("skilled", seed)
        while game.view(None).table["pack"]:
            view = game.view(game.turn)
            move, habit = skilled.choose(view), koloda.bot("casual").choose(view)
            if move != habit:
                strayed += 1
                worth = Decision(view, 0, 1).opinions("podkidnoy-two")
                assert worth[action_for(view, move)] > worth[action_for(view, habit)] - 0.06
            game.play(move)
    assert strayed > 5


def test_a_time_limit_stops_a_search_that_its_work_would_not():
    view = koloda.new("podkidnoy", seed=1, first_lead="out_of_fool").view(0)
    assert koloda.bot("master", work=10**12, seconds=0.01).choose(view) in view.legal_moves()


@pytest.mark.parametrize("budget", [{"work": 0}, {"seconds": 0}, {"seconds": "1"}])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(koloda.KolodaError, match="must be a"):
        koloda.bot("master", **budget)


def test_a_simulation_takes_any_level_and_does_not_depend_on_the_workers():
    one, two = (koloda.simulate("nine", 20, bots="expert", seed=1, workers=n) for n in (1, 2))
    assert one == two
    assert sum(one.wins) == 20


def test_a_proved_win_is_played_though_the_work_runs_out_on_other_moves(monkeypatch):
    answers, call = [], Decision.call

    def listen(decision, function, *arguments):
        answer = call(decision, function, *arguments)
        answers.append(answer if function is value_after else None)
        return answer

    monkeypatch.setattr(Decision, "call", listen)
    proved = 0
    for seed in range(150):
        dealt = koloda.new("podkidnoy", cards=24, seed=seed).deck
        game = position(hands=[dealt[:5], dealt[5:10]])
        answers.clear()
        move = koloda.bot("expert", seed, work=100).choose(game.view(0))
        if 1 in answers:
            proved += 1
            assert move in koloda.solve(game).best
    assert proved > 20
