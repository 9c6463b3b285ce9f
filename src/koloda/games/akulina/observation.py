"""What a learning agent is shown in Akulina."""

from koloda.engine.layout import MOST_SEATS
from koloda.engine.observation import Feature, ObservationSpec
from koloda.games.akulina.kernel import MOST_PULLS

OBSERVATION = ObservationSpec(MOST_PULLS, (Feature("opening_pulls", "number", MOST_SEATS),))
