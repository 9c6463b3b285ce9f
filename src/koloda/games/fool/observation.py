"""What a learning agent is shown in both Fool games."""

from koloda.cards import SUITED
from koloda.engine.observation import Feature
from koloda.games.fool.kernel import MOST_TAKES

# A bout that is not taken discards two cards or more. In a bout each attack card may be followed
# by an answer and by a word from each of seven seats, which leaves room for a game with jokers.
MOST_MOVES = (len(SUITED) // 2) * (MOST_TAKES + 1) * (len(SUITED) // 2) * 9

FEATURES = (
    Feature("trump", "one_of", 4),
    Feature("trump_card", "card", stop="pack"),
    Feature("pack", "number"),
    Feature("phase", "one_of", 4),
    Feature("leader", "seat"),
    Feature("defender", "seat"),
    Feature("laid", "number"),
    Feature("unanswered", "row", field="attack", start="answered", stop="laid"),
    Feature("to_beat", "card", field="attack", start="answered", stop="laid"),
    Feature("takes_in_a_row", "number", MOST_TAKES),
)
