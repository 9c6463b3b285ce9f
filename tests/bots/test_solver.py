import json
import random
from functools import partial

import pytest
from playing import play

import koloda
from koloda.cli import run

position = partial(koloda.setup, "podkidnoy", trump="S", leader=0)


def brute_force(game, seat, known, adder=None):
    """Plain minimax through the public API, with every move out of turn and no shortcuts."""
    if result := game.result:
        return 0 if not result.losers else -1 if seat in result.losers else 1
    table = game.view(None).table
    key = repr((game.hands, game.turn, game.view(None).phase, table, adder))
    if key not in known:
        mover = game.turn if adder is None else adder
        values = [
            value_of(game, seat, known, mover, move) for move in game.view(mover).legal_moves()
        ]
        if adder is not None:
            values.append(brute_force(game, seat, known))
        known[key] = max(values) if mover == seat else min(values)
    return known[key]


def value_of(game, seat, known, mover, move):
    after = game.copy()
    after.play(move, mover)
    waiting = next(other for other in range(2) if other != after.turn)
    return brute_force(after, seat, known, waiting if after.view(waiting).legal_moves() else None)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("podkidnoy", {}),
        ("podkidnoy", {"takes_in_a_row": 98}),
        ("podkidnoy", {"transfer": True, "takes_in_a_row": 94}),
        ("prostoy", {}),
        ("prostoy", {"takes": "unbeaten"}),
    ],
)
def test_the_solver_agrees_with_brute_force_on_every_move(name, options):
    chance, results = random.Random(1), set()
    cards = koloda.read_cards("7H 7C 7S 7D 8H 8C 8S 9H 9C 9S")
    most = 2 if options.get("transfer") else 3
    for _ in range(25):
        dealt = chance.sample(cards, chance.randint(most + 1, 2 * most))
        game = koloda.setup(name, [dealt[::2], dealt[1::2]], trump="S", leader=0, **options)
        known = {0: {}, 1: {}}
        while (seat := game.turn) is not None:
            solution = koloda.solve(game)
            expected = {m: value_of(game, seat, known[seat], seat, m) for m in game.legal_moves()}
            assert (solution.values, solution.value) == (expected, max(expected.values()))
            assert set(solution.best) == {m for m in expected if expected[m] == solution.value}
            results.add(solution.value)
            game.play(chance.choice(game.legal_moves()))
    assert results == {-1, 0, 1}


@pytest.mark.parametrize("options", [{}, {"transfer": True}])
def test_the_line_of_play_is_legal_and_ends_as_the_value_says(options):
    for seed in range(20):
        dealt = koloda.new("podkidnoy", cards=24, seed=seed).deck
        game = position(hands=[dealt[:4], dealt[4:8]], **options)
        solution = koloda.solve(game)
        for seat, move in solution.line:
            game.play(move, seat)
        assert game.result.losers == {1: (1,), 0: (), -1: (0,)}[solution.value]


def test_with_transfers_two_of_a_rank_led_together_win_where_one_would_not():
    game = position(hands=["9C 9H KS", "9D AS"], transfer=True)
    solution = koloda.solve(game)
    assert (solution.value, solution.line[:2]) == (1, ((0, "9C"), (0, "9H")))
    game.play("9C")
    assert koloda.solve(game).values["transfer 9D"] == 1
    assert koloda.bot("master", seed=1).interject(game.view(0)) == "9H"


def test_the_last_two_of_a_larger_table_can_be_solved():
    solution = koloda.solve(position(hands=["7H AS", "", "8H 9H"]))
    assert (solution.value, solution.values) == (1, {"7H": 0, "AS": 1})


def test_past_its_budget_the_solver_says_so():
    deck = koloda.new("podkidnoy", seed=1).deck
    with pytest.raises(koloda.BudgetError, match="not solved within 1000 positions"):
        koloda.solve(position(hands=[deck[:18], deck[18:]]), positions=1000)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (lambda: koloda.new("podkidnoy"), "pack is not empty"),
        (lambda: koloda.new("podkidnoy", 6), "more than two players"),
        (lambda: koloda.new("nine"), "only the Fool games"),
        (lambda: position(hands=["7H", ""]), "the game is over"),
        (lambda: position(hands=["7H", "8H"]).view(0), "view.sample"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, reason):
    with pytest.raises(koloda.KolodaError, match=reason):
        koloda.solve(game())


def test_the_command_solves_hands_and_records_alike(tmp_path, capsys):
    hands = ["7H 7C AS", "8H 9C KS"]
    assert (
        run(["solve", "durak", "--hand", hands[0], "--hand", hands[1], "--trump", "S", "--json"])
        == 0
    )
    typed = json.loads(capsys.readouterr().out)
    assert typed == koloda.solve(position(hands=hands)).to_dict()
    path = tmp_path / "game.toml"
    path.write_text(play(position(hands=hands), "7H 8H").record())
    assert run(["solve", str(path), "--move", "0", "--lang", "ru"]) == 0
    assert "При лучшей игре" in capsys.readouterr().out
    assert run(["solve", str(path), "--move", "3"]) == 2
    assert "from 0 to 2" in capsys.readouterr().err
