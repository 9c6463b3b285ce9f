"""What a learning agent is shown in Podkidnoy."""

from koloda.cards import SUITS
from koloda.engine.observation import Feature, ObservationSpec
from koloda.games.fool.observation import FEATURES, MOST_MOVES

OBSERVATION = ObservationSpec(
    MOST_MOVES,
    (*FEATURES, Feature("attackers", "seats"), Feature("most_cards", "number")),
    more_actions=tuple(f"transfer {suit}" for suit in SUITS),
    by_option={"show_trump": (Feature("has_shown", "number", 1), "show")},
)
