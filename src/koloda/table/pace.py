"""How long a table waits, in seconds."""

from dataclasses import dataclass

SHUFFLE_WAIT = 2.0  # for a browser's contribution to the shuffle
ROUND_WAIT = 60.0  # at a tournament's table, for the second player to come and contribute
ARRIVAL_WAIT = 10.0  # for those who were matched for a quick game
HOST_AWAY = 60.0  # before another player may take over
NUDGE_AFTER, REPLACE_AFTER = 30.0, 60.0  # of waiting for one person


@dataclass(frozen=True)
class Pace:
    thought: float  # a bot's, on average
    pause: float  # before the passes that are made for people
    brisk: float  # before a move that is no choice
    flight: float  # for the cards of one event to be seen moving


PACES = {
    "slow": Pace(thought=1.8, pause=1.4, brisk=1.0, flight=0.45),
    "normal": Pace(thought=0.9, pause=0.8, brisk=0.5, flight=0.35),
    "fast": Pace(thought=0.45, pause=0.45, brisk=0.25, flight=0.15),
    "instant": Pace(thought=0, pause=0.01, brisk=0, flight=0),
}
FOR_PEOPLE = ("slow", "normal", "fast")
