"""Climb: each suit only goes up, so do not be left with the most cards."""

from koloda.engine.rules import Rules, options

RULES = Rules(
    name="climb",
    aliases=(),
    players=range(2, 5),
    default_players=3,
    options=options("climb", cards=(24, 36), one_winner=(False, True)),
    round_name="turn",
)
