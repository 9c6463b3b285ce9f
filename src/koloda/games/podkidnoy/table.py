"""Podkidnoy at a live table."""

from koloda.games.fool.table import FoolPlay

PLAY = FoolPlay()
PLAY.upsets = ("transfer", "show_trump")  # a card that was being thrown in would beat
PLAY.bot_ratings = {
    "random": 862,
    "novice": 1343,
    "casual": 1500,
    "skilled": 1665,
    "expert": 1831,
    "master": 1959,
}
PLAY.quick_variants = (
    (2, {"transfer": True}),
    (4, {"teams": True}),
    (4, {"teams": True, "transfer": True}),
)
