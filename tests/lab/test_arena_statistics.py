"""Intervals and ratings, against simulated bots whose strength is known."""

import math
from itertools import combinations

import numpy as np
import pytest

from koloda.lab.intervals import mean_share
from koloda.lab.ratings import Meeting, ratings


def test_a_clean_sweep_has_an_interval_that_stays_within_bounds():
    sweep, rout = mean_share([1] * 100), mean_share([0] * 100)
    assert (sweep.value, sweep.low, sweep.high) == (1, pytest.approx(0.9556, abs=1e-4), 1)
    assert (rout.value, rout.low, rout.high) == (0, 0, pytest.approx(0.0444, abs=1e-4))


@pytest.mark.parametrize("deals", [10, 200])
@pytest.mark.parametrize("chance", [0.5, 0.8, 0.98])
@pytest.mark.parametrize("tie", ["independent", "alike", "opposite"])
def test_intervals_cover_the_truth_however_a_deals_games_are_tied(deals, chance, tie):
    luck, more = np.random.default_rng(1).random((2, 1500, deals))
    other = {"independent": more, "alike": luck, "opposite": 1 - luck}[tie]
    estimates = map(mean_share, np.mean([luck < chance, other < chance], axis=0))
    covered = np.mean([estimate.low <= chance <= estimate.high for estimate in estimates])
    assert covered > 0.93
    if deals == 200 and chance == 0.8:
        assert covered < 0.97


def meeting(first, second, won):
    return Meeting(first, second, np.arange(len(won)), won, 2 - won)


def test_a_score_of_76_percent_is_200_points_and_a_sweep_is_finite():
    high, low = ratings(2, [meeting(0, 1, np.repeat([2.0, 0.0], [7597, 2403]))])
    assert (high.value, low.value) == (pytest.approx(100, abs=0.1), pytest.approx(-100, abs=0.1))
    high, _ = ratings(2, [meeting(0, 1, np.full(100, 2.0))])
    assert high.value == pytest.approx(200 * math.log10(200.5 / 0.5), abs=0.1)
    assert 0 < high.low < high.value - 100


def test_rating_intervals_cover_the_truth_when_pairings_share_the_luck_of_a_deal():
    truth, chance = [150, 0, -150], np.random.default_rng(2)
    covered = []
    for _ in range(600):
        own, shared = chance.random((3, 150)), chance.random(150)
        lucks = np.where(chance.random((3, 150)) < 0.7, shared, own)
        meetings = [
            meeting(a, b, 2.0 * (luck < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))))
            for (a, b), luck in zip(combinations(range(3), 2), lucks, strict=True)
        ]
        found = ratings(3, meetings)
        covered.append([one.low <= own <= one.high for one, own in zip(found, truth, strict=True)])
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 3, abs=0.025)
    assert ratings(3, meetings[::-1]) == found
