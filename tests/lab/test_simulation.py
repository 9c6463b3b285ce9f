import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import pytest
from playing import every_table, finish

import koloda


@every_table
def test_totals_depend_on_the_seed_and_not_on_the_workers(name, table):
    one, three = (koloda.simulate(name, 1_000, seed=1, workers=n, **table) for n in (1, 3))
    assert one == three
    assert one != replace(koloda.simulate(name, 1_000, seed=2, **table), seed=1)
    assert all(
        won + lost + one.draws == 1_000 for won, lost in zip(one.wins, one.losses, strict=True)
    )


def test_any_executor_gives_the_same_totals():
    here = koloda.simulate("nine", 2_000, seed=1)
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert koloda.simulate("nine", 2_000, seed=1, executor=pool) == here


def test_a_run_without_a_seed_reports_one_that_repeats_it():
    stats = koloda.simulate("nine", 500)
    assert (
        koloda.simulate("nine", 500, seed=json.loads(json.dumps(stats.to_dict()))["seed"]) == stats
    )


def test_progress_rises_to_the_number_of_games():
    finished = []
    koloda.simulate("nine", 5_000, progress=finished.append)
    assert finished == sorted(set(finished))
    assert len(finished) > 1
    assert finished[-1] == 5_000


def test_an_interruption_stops_a_run_that_would_take_days():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        koloda.simulate("nine", 10**12, progress=interrupt)


def test_the_casual_bot_plays_alike_in_a_simulation_and_from_python():
    stats = koloda.simulate("prostoy", 5_000, bots="casual", seed=1)
    moves = [len(finish(koloda.new("prostoy", seed=seed)).moves) for seed in range(200)]
    assert stats.moves / stats.games == pytest.approx(sum(moves) / 200, rel=0.04)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"workers": 0}, "workers must be a whole number from 1"),
        ({"bots": ["casual"]}, "one for each of the 3 seats, not 1"),
        ({"bots": "randum"}, "Did you mean random"),
        ({"players": 9}, "3 to 6 players"),
    ],
)
def test_a_bad_run_is_refused(given, reason):
    with pytest.raises(koloda.KolodaError, match=reason):
        koloda.simulate("nine", **given)
