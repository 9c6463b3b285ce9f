import copy
import pickle
import random
from functools import partial
from itertools import pairwise

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import cfr, exploitability, ismcts, mcts
from open_spiel.python.observation import make_observation
from playing import TABLES, play

import koloda
from koloda.lab.encoding import observe
from koloda.lab.openspiel import ISMCTS

# OpenSpiel's test keeps a clone of every state, which is slow on the longest games.
SHORT = [
    (name, {key: value for key, value in table.items() if key != "dealer"})
    for name, table in TABLES
    if table.get("players", 2) < 4 and table.get("pickup") != "as_played"
]
short_tables = pytest.mark.parametrize(("name", "table"), SHORT, ids=str)


def states(game, seed, most=120):
    state, chance = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal() and state.move_number() < most:
        yield state
        state.apply_action(chance.choice(state.legal_actions()))
    yield state


@short_tables
def test_openspiels_own_test_passes(name, table):
    game = pyspiel.load_game(f"koloda_{name}", table)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@short_tables
def test_a_resampled_state_is_the_same_to_its_seat_alone(name, table):
    game, others_differ = pyspiel.load_game(f"koloda_{name}", table), False
    for state in states(game, 1):
        if state.move_number() % 9 == 0:
            seat = state.move_number() // 9 % game.num_players()
            guess = state.resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(1, 0, 1))
            for ask in ("information_state_string", "observation_string", "observation_tensor"):
                assert getattr(guess, ask)(seat) == getattr(state, ask)(seat)
            assert guess.current_player() == state.current_player()
            if not state.is_chance_node():
                assert guess.legal_actions(seat) == state.legal_actions(seat)
                others_differ |= guess.koloda.hands != state.koloda.hands
    assert others_differ or (name, game.num_players()) == ("akulina", 2)


def test_a_history_gives_the_same_game_and_information_states_only_grow():
    game = pyspiel.load_game("koloda_akulina(players=3,cards=36,pairs=colour)")
    told = [s.information_state_string(1).partition("\n")[2] for s in states(game, 2, most=10_000)]
    assert all(later.startswith(earlier + "\n") for earlier, later in pairwise(told[36:]))
    *_, state = states(game, 2, most=10_000)
    again = game.new_initial_state()
    for action in state.history():
        again.apply_action(action)
    assert again.koloda.record() == state.koloda.record()
    assert state.returns() == [-1 if s in state.koloda.result.losers else 1 for s in range(3)]
    assert state.koloda.options == {"cards": 36, "opening_round": True, "pairs": "colour"}


def test_a_seat_is_told_its_own_cards_and_no_others():
    cards = koloda.setup(
        "durak", hands=["7H 7C", "8H 9C"], pack="AD KD 6S", leader=0, transfer=True
    )
    game = pyspiel.load_game("koloda_podkidnoy(transfer=True)")
    state = game.state_of(play(cards, "7H"))
    assert state.information_state_string(1).splitlines() == [
        "seat 1: 8H 9C",
        "0 deal ? ?",
        "1 deal 8H 9C",
        "trump 6S",
        "0 bout 1",
        "0 lead 7H",
    ]
    assert [state.action_to_string(a) for a in state.legal_actions()] == ["8H", "take"]
    assert state.observation_tensor(1) == list(observe(cards.view(1)).observation)
    kind = pyspiel.IIGObservationType(
        perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    public = make_observation(game, kind)
    public.set_from(state, 1)
    assert "8H" not in public.string_from(state, 1)
    assert not public.dict["hand"].any()
    with pytest.raises(koloda.IllegalMoveError, match="9♣ does not beat 7♥"):
        state.apply_action(koloda.Card("9C").code)
    assert state.history() == []


def test_games_say_what_they_are_and_refuse_what_the_rules_do():
    def zero_sum(text):
        return pyspiel.load_game(text).get_type().utility == pyspiel.GameType.Utility.ZERO_SUM

    assert {f"koloda_{name}" for name in koloda.GAMES} <= set(pyspiel.registered_names())
    assert zero_sum("koloda_podkidnoy(players=4,teams=True)")
    assert not zero_sum("koloda_podkidnoy(players=4)")
    with pytest.raises(koloda.KolodaError, match="3 to 6 players"):
        pyspiel.load_game("koloda_nine(players=2)")
    game = pickle.loads(pickle.dumps(pyspiel.load_game("koloda_nine(players=4)")))
    *_, state = states(game, 1, most=40)
    assert pickle.loads(pickle.dumps(state)).information_state_string(
        0
    ) == state.information_state_string(0)
    assert rl_environment.Environment(game).reset().first()
    with pytest.raises(koloda.IllegalMoveError, match="not a card that is still"):
        game.new_initial_state().apply_action(0)


def test_a_state_made_from_a_position_is_not_initial_shows_its_pack_and_can_be_copied():
    game = pyspiel.load_game("koloda_podkidnoy")
    one, other = (
        game.state_of(koloda.setup("durak", hands=["7H", "8H"], pack=pack, leader=0))
        for pack in ("AD KD 6S", "KD AD 6S")
    )
    assert str(one) != str(other)
    guess = one.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(1, 0, 1))
    assert [s.is_initial_state() for s in (game.new_initial_state(), one, guess)] == [1, 0, 0]
    for twin in (copy.deepcopy(guess), pickle.loads(pickle.dumps(guess)), guess.clone()):
        assert str(twin) == str(guess)
        twin.apply_action(twin.legal_actions()[0])
        assert str(twin) != str(guess)
    for wrong in (koloda.new("nine"), koloda.new("durak", 3), koloda.new("durak", jokers=True), 1):
        with pytest.raises(koloda.KolodaError, match=r"game of podkidnoy\(players=2\), not"):
            game.state_of(wrong)


def test_the_small_durak_hides_cards_and_is_solved_by_cfr():
    usual = pyspiel.load_game("koloda_small_durak(cards=6,hand=2)")
    pyspiel.random_sim_test(usual, num_sims=3, serialize=True, verbose=False)
    dealt = [usual.new_initial_state().child(deal) for deal in range(usual.max_chance_outcomes())]
    seen = {state.information_state_string(0) for state in dealt}
    assert (len({str(state) for state in dealt}), len(seen)) == (30, 10)
    with pytest.raises(koloda.KolodaError, match="hand must be"):
        pyspiel.load_game("koloda_small_durak(hand=3)")

    game = pyspiel.load_game("koloda_small_durak(cards=4,hand=1)")
    solver = cfr.CFRPlusSolver(game)
    at_first = exploitability.exploitability(game, solver.average_policy())
    for _ in range(10):
        solver.evaluate_and_update_policy()
    assert exploitability.exploitability(game, solver.average_policy()) < at_first / 10


@pytest.mark.parametrize("name", ["podkidnoy", "prostoy", "nine", "akulina"])
def test_openspiels_ismcts_plays_as_it_comes(name):
    game, chance = pyspiel.load_game(f"koloda_{name}"), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, chance), 1.4, 25, random_state=chance
    )
    state = next(s for s in states(game, 1) if s.move_number() > 38 and len(s.legal_actions()) > 1)
    assert bot.step(state) in state.legal_actions()


def test_ismcts_finds_the_only_lead_that_wins():
    # The ace is taken, and the six is played last. Led first, the six is beaten by a last card.
    game = koloda.setup("durak", hands=["6H AS", "7H"], trump="S", leader=0)
    assert {ISMCTS(seed, simulations=20).choose(game.view(0)) for seed in range(5)} == {"AS"}


def test_ismcts_is_entered_in_the_arena_and_follows_its_seed():
    bots = {"ismcts": partial(ISMCTS, simulations=3), "random": "random"}
    one, two = (koloda.arena("nine", bots, 1, seed=1, workers=1) for _ in range(2))
    assert one == two
    assert (one.games, one.bots[0].forfeits) == (2, 0)
