"""Nine: build each suit's row out from its nine, and be the first with no cards."""

from koloda.engine.rules import Rules, options

ORDER = 2
RULES = Rules(
    name="nine",
    aliases=("Devyatka", "Девятка"),
    players=range(3, 7),
    default_players=3,
    options=options("nine", cards=(36, 52), opens=("9C", "9D"), ends=("first_out", "one_left")),
    round_name="turn",
)
