"""What a learning agent is shown in Drunkard."""

from koloda.engine.layout import MOST_CARDS
from koloda.engine.observation import Feature, ObservationSpec
from koloda.games.drunkard.kernel import MOST_TRICKS

OBSERVATION = ObservationSpec(
    MOST_TRICKS * MOST_CARDS,
    (Feature("flipping", "seats"), Feature("laid", "number"), Feature("ties", "number")),
)
