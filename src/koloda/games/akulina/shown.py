"""What a learning agent is shown in Akulina."""

from koloda.engine.features import Feature, Shown
from koloda.engine.layout import MOST_SEATS
from koloda.games.akulina.kernel import MOST_PULLS

SHOWN = Shown(MOST_PULLS, (Feature("opening_pulls", "number", MOST_SEATS),))
