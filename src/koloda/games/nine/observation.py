"""What a learning agent is shown in Nine: the rows are the cards on the table."""

from koloda.engine.layout import MOST_CARDS
from koloda.engine.observation import ObservationSpec
from koloda.games.nine import RULES

OBSERVATION = ObservationSpec(
    most_moves=MOST_CARDS * RULES.players[-1]
)  # a card is laid in every circuit
