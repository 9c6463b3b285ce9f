"""What a learning agent is shown in Drunkard."""

from koloda.engine.features import Feature, Shown
from koloda.engine.layout import MOST_CARDS
from koloda.games.drunkard.kernel import MOST_TRICKS

SHOWN = Shown(
    MOST_TRICKS * MOST_CARDS,
    (Feature("flipping", "seats"), Feature("laid", "number"), Feature("ties", "number")),
)
