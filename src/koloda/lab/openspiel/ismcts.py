"""OpenSpiel's own ISMCTS, as a bot for the arena or for any table."""

import random

import numpy as np

from koloda.bots.loading import SEEDS
from koloda.bots.simple import legal_moves
from koloda.engine.game import View
from koloda.engine.interface import knowledge_of
from koloda.engine.seeds import read_seed
from koloda.errors import whole_number
from koloda.lab.encoding import move_of
from koloda.lab.extras import extra
from koloda.lab.openspiel.games import load
from koloda.moves import Move

with extra("openspiel"):
    from open_spiel.python.algorithms.ismcts import ISMCTSBot
    from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator


class ISMCTS:
    """It searches `simulations` guesses at the hidden cards, each with one random playout."""

    def __init__(self, seed: int | None = None, simulations: int = 100, uct_c: float = 1.4) -> None:
        self._random = random.Random(read_seed(seed))
        self._simulations = whole_number("simulations", simulations, 2, 10**9)
        self._uct_c = uct_c

    def choose(self, view: View) -> Move:
        moves, chance = legal_moves(view), self._random
        if len(moves) == 1 or view.seat != view.turn or not view.rules.skill:
            return chance.choice(moves)
        game = load(knowledge_of(view).settings)
        bot = ISMCTSBot(
            game,
            RandomRolloutEvaluator(1, chance),
            self._uct_c,
            self._simulations,
            random_state=np.random.RandomState(chance.randrange(SEEDS)),
        )
        # Its own sampler cannot be seeded.
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, chance.random))
        return move_of(view, bot.step(game.state_of(view.sample(chance.getrandbits(64)))))
