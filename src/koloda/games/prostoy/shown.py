"""What a learning agent is shown in Prostoy."""

from koloda.engine.features import Feature, Shown
from koloda.games.fool.shown import FEATURES, MOST_MOVES

SHOWN = Shown(MOST_MOVES, (*FEATURES, Feature("given_up", "cards")))
