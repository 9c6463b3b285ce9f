"""The generator and the shuffle are part of the record format, and must never change."""

import numpy as np
import pytest

import koloda
from koloda.cards import deck_of


def documented_shuffle(seed, size):
    """docs/records.md, on NumPy's own SFC64."""
    generator = np.random.SFC64()
    words = np.array([seed >> 64 * n & 2**64 - 1 for n in range(4)], dtype=np.uint64)
    generator.state = generator.state | {"state": {"state": words}}
    generator.random_raw(20)
    deck = list(deck_of(size))
    for place in range(size - 1, 0, -1):
        other = int(generator.random_raw()) * (place + 1) >> 64
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


@pytest.mark.parametrize("seed", [0, 7, 2**64, 3**160, 2**256 - 1])
@pytest.mark.parametrize("size", [24, 52])
def test_the_shuffle_is_the_documented_one(seed, size):
    assert koloda.new("podkidnoy", seed=seed, cards=size).deck == documented_shuffle(seed, size)


def test_neighbouring_seeds_put_every_card_in_every_place_equally_often():
    seen = np.zeros((24, 52))
    for seed in range(6_000):
        seen[range(24), [card.code for card in koloda.new("war", seed=seed, cards=24).deck]] += 1
    chi_squared = ((seen[:, -24:] - 250) ** 2 / 250).sum()
    assert 420 < chi_squared < 690  # 552 on average, with a deviation of 34


def test_games_without_a_seed_differ():
    assert koloda.new("nine").deck != koloda.new("nine").deck
