"""What a learning agent is shown in Nine: the rows are the cards on the table."""

from koloda.cards import SUITED
from koloda.engine.observation import ObservationSpec
from koloda.games.nine import RULES

OBSERVATION = ObservationSpec(
    most_moves=len(SUITED) * RULES.players[-1]
)  # a card is laid in every circuit
