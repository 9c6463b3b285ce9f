import json
from collections import Counter
from dataclasses import astuple, replace

import pytest
from playing import every_table, finish

import koloda
from koloda.engine.seeds import derive
from koloda.lab.stats import Lengths, Outcomes


@every_table
def test_totals_depend_on_the_seed_and_not_on_the_workers(name, table):
    one, three = (koloda.simulate(name, 1_000, seed=1, workers=n, **table) for n in (1, 3))
    assert one == three
    assert one != replace(koloda.simulate(name, 1_000, seed=2, **table), seed=1)
    assert all(
        won + lost + one.draws == 1_000 for won, lost in zip(one.wins, one.losses, strict=True)
    )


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


def test_an_interruption_stops_a_run_of_days_and_holds_its_first_games():
    def interrupt(done):
        if done > 1_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        koloda.simulate("nine", 10**12, seed=1, workers=3, progress=interrupt)
    part = stop.value.stats
    assert (part.finished, part.games > 1_000) == (False, True)
    assert replace(part, finished=True) == koloda.simulate("nine", part.games, seed=1)


def test_a_seed_still_gives_the_totals_of_the_first_release():
    stats = koloda.simulate("durak", 2_000, seed=1)
    assert (stats.moves, stats.rounds, stats.wins, stats.draws) == (214591, 60411, (1018, 978), 4)


def test_lengths_first_movers_and_trumps_are_those_of_the_same_games_played_one_by_one():
    stats = koloda.simulate("durak", 60, 3, bots="casual", seed=1)
    lengths, first, by_trumps = Counter(), Counter(), Counter()
    for number in range(60):
        game = koloda.new("durak", 3, seed=derive(1, "simulate") >> 64 << 64 | number)
        leader, counted = game.turn, number % 3
        trumps = sum(card.suit == game.deck[-1].suit for card in game.hands[counted])
        losers = finish(game).result.losers
        lengths[game.round] += 1
        first["losses" if leader in losers else "wins" if losers else "drawn"] += 1
        by_trumps[trumps, counted in losers] += 1
    assert (stats.lengths.counts, stats.first_mover) == (lengths, Outcomes(**first))
    assert [(own.losses, own.wins + own.drawn) for own in stats.by_trumps] == [
        (by_trumps[trumps, True], by_trumps[trumps, False])
        for trumps in range(max(by_trumps)[0] + 1)
    ]


def test_stalled_games_are_apart_from_draws_and_have_no_length():
    stats = koloda.simulate("drunkard", 300, seed=1, cards=24, pickup="as_played")
    seat = stats.by_seat[0]
    assert (seat.stalled, seat.drawn, seat.games) == (
        stats.stalled,
        stats.draws - stats.stalled,
        300,
    )
    assert stats.lengths.games == 300 - stats.stalled < 290
    assert (stats.first_mover, stats.by_trumps) == (seat, ())


def test_shares_and_lengths_have_the_textbook_intervals_and_quantiles():
    share = Outcomes(wins=30, losses=70).share("wins")
    assert astuple(share) == pytest.approx((0.3, 0.2187, 0.3961), abs=1e-4)
    lengths = Lengths({2: 50, 4: 49, 104: 1})
    assert astuple(lengths.mean) == pytest.approx((4, 2.0106, 5.9894), abs=1e-4)
    assert [lengths.quantile(part) for part in (0, 0.5, 0.51, 0.99, 1)] == [2, 2, 4, 4, 104]
    assert (Lengths().mean, Lengths().quantile(0.5)) == (None, None)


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
        ({"executor": 4}, "executor must be a concurrent.futures.Executor"),
        ({"players": 9}, "3 to 6 players"),
    ],
)
def test_a_bad_run_is_refused(given, reason):
    with pytest.raises(koloda.KolodaError, match=reason):
        koloda.simulate("nine", **given)
