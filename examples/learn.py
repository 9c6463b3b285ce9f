"""Learn Durak from nothing in a few seconds: a linear policy, REINFORCE, and only NumPy."""

import numpy as np

import koloda
from koloda.lab.batch import Batch
from koloda.lab.encoding import move_of, observe

batch = Batch("durak", size=256, seed=1)
chance = np.random.default_rng(1)
scale = 1 / batch.encoding.high.astype(np.float32)
weights = np.zeros((batch.encoding.size, len(batch.encoding.actions)), np.float32)


def preferences(observations, masks):
    return np.where(masks, (observations * scale) @ weights, -np.inf)


def play(now, steps):
    """The learner has seat 0 of every game, and `random` has seat 1."""
    played = []
    for _ in range(steps):
        odds = np.exp(preferences(now.observations, now.masks))
        odds /= odds.sum(1, keepdims=True)
        rising = odds.cumsum(1)
        own = (rising > chance.random((batch.size, 1)) * rising[:, -1:]).argmax(1)
        after = batch.step(np.where(now.turns == 0, own, batch.choose("random")))
        played.append((now, odds, own, after))
        now = after
    return played


def gradient(played):
    """Towards the moves of games that went better than the average one."""
    total, result = np.zeros_like(weights), np.full(batch.size, np.nan, np.float32)
    average = np.concatenate([after.rewards[after.done, 0] for *_, after in played]).mean()
    for now, odds, own, after in reversed(played):
        result = np.where(after.done, after.rewards[:, 0] - average, result)
        rows = (now.turns == 0) & ~np.isnan(result)  # its own moves, in games that have ended
        towards = np.eye(odds.shape[1], dtype=np.float32)[own[rows]] - odds[rows]
        total += (now.observations[rows] * scale).T @ (towards * result[rows, None])
    return total


class Learner:
    def choose(self, view):
        return move_of(view, preferences(*observe(view)).argmax())


if __name__ == "__main__":
    now = batch.reset()
    for _ in range(8):
        played = play(now, steps=150)
        step, now = gradient(played), played[-1][-1]
        weights += 3 * step / np.linalg.norm(step)
    standings = koloda.arena("durak", [Learner, "random"], deals=50, seed=1, workers=1)
    print("Against random:", standings.pairing("Learner", "random").score)
