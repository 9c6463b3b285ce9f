"""What a learning agent is shown in Nine: the rows are the cards on the table."""

from koloda.engine.features import Shown
from koloda.engine.layout import MOST_CARDS
from koloda.games.nine import RULES

SHOWN = Shown(most_moves=MOST_CARDS * RULES.players[-1])  # a card is laid in every circuit
