"""What a learning agent is shown in Drunkard."""

from koloda.cards import SUITED
from koloda.engine.observation import Feature, ObservationSpec
from koloda.games.drunkard.kernel import MOST_TRICKS

OBSERVATION = ObservationSpec(
    MOST_TRICKS * len(SUITED),
    (Feature("flipping", "seats"), Feature("laid", "number"), Feature("ties", "number")),
)
