"""Prostoy Durak: the Fool with five cards, leads of pairs, and no throwing in."""

from koloda.engine.rules import Rules, options

ORDER = 4
FAMILY = "fool"
RULES = Rules(
    name="prostoy",
    aliases=("Ordinary Fool", "Prostoy Durak", "Простой дурак", "Простой"),
    players=range(2, 8),
    default_players=2,
    options=options(
        "prostoy",
        cards=(36,),
        takes=("all", "unbeaten"),
        swap_six=(True, False),
        first_lead=("out_of_fool", "at_fool"),
    ),
    round_name="bout",
    has_fool=True,
    offers_cut=True,
)
