"""What a learning agent is shown in Prostoy."""

from koloda.engine.observation import Feature, ObservationSpec
from koloda.games.fool.observation import FEATURES, MOST_MOVES

OBSERVATION = ObservationSpec(MOST_MOVES, (*FEATURES, Feature("given_up", "cards")))
