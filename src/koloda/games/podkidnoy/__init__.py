"""Podkidnoy Durak: the Fool with throwing in, and with teams or transfers if you like."""

from collections.abc import Mapping

from koloda.engine import rules
from koloda.engine.rules import Rules, RuleSet, Value, options
from koloda.errors import KolodaError

HAND_SIZE = 6


class Podkidnoy(Rules):
    def team(self, seat: int, options: Mapping[str, Value]) -> int | None:
        return seat % 2 if options.get("teams") else None


class Limits(rules.Limits):
    least_hand = HAND_SIZE

    def check_options(self, players: int, values: Mapping[str, Value]) -> None:
        if values["teams"] and players not in (4, 6):
            raise KolodaError("error.teams", players=players)


ORDER = 3
FAMILY = "fool"
RULES = Podkidnoy(
    name="podkidnoy",
    aliases=(
        "Durak",
        "Fool",
        "Fool with tricks",
        "Podkidnoy Durak",
        "Подкидной дурак",
        "Подкидной",
        "Дурак",
    ),
    players=range(2, 7),
    default_players=2,
    options=options(
        "podkidnoy",
        {"show_trump": "transfer"},
        cards=(36, 24, 52),
        teams=(False, True),
        transfer=(False, True),
        throw_in=("all", "neighbours", "leader"),
        six_card_limit=(True, False),
        first_discard_five=(False, True),
        first_lead=("lowest_trump", "out_of_fool", "at_fool"),
        show_trump=(False, True),
        draws=(True, False),
        redeal=(False, True),
        spades_only=(False, True),
        jokers=(False, True),
    ),
    round_name="bout",
    has_fool=True,
    rule_sets=(
        RuleSet("podkidnoy", "classic", {}),
        RuleSet("podkidnoy", "perevodnoy", {"transfer": True}),
        RuleSet("podkidnoy", "showing", {"transfer": True, "show_trump": True}),
        RuleSet("podkidnoy", "teams", {"teams": True}, players=4),
        RuleSet("podkidnoy", "jokers", {"jokers": True}),
        RuleSet("podkidnoy", "spades", {"spades_only": True}),
        RuleSet("podkidnoy", "yard", {"first_discard_five": True, "draws": False, "redeal": True}),
        RuleSet("podkidnoy", "short", {"cards": 24}),
    ),
)
