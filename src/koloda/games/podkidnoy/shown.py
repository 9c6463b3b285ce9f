"""What a learning agent is shown in Podkidnoy."""

from koloda.cards import SUITS
from koloda.engine.features import Feature, Shown
from koloda.games.fool.shown import FEATURES, MOST_MOVES

SHOWN = Shown(
    MOST_MOVES,
    (*FEATURES, Feature("attackers", "seats"), Feature("most_cards", "number")),
    more_actions=tuple(f"transfer {suit}" for suit in SUITS),
)
