"""Which nets there are, and what each one is trained on. Nothing here needs Numba."""

from collections.abc import Mapping
from dataclasses import dataclass

from koloda.errors import KolodaError, quoted, suggestion

Table = tuple[int, Mapping[str, object]]  # players and options


@dataclass(frozen=True)
class Curriculum:
    game: str
    games: int  # that the shipped net played
    tables: tuple[Table, ...]  # drawn by lot
    first_rate: float = 0.01  # of learning
    longest: int = 600  # choices in a game


_TRANSFER, _TEAMS = {"transfer": True}, {"teams": True}

CURRICULA = {
    "podkidnoy-two": Curriculum(
        "podkidnoy",
        2_400_000,
        (*[(2, {})] * 33, *[(2, _TRANSFER)] * 6, (2, {"cards": 24})),
        first_rate=0.008,
        longest=140,
    ),
    "podkidnoy-many": Curriculum(
        "podkidnoy",
        1_200_000,
        (
            *[(3, {}), (4, {}), (4, {}), (5, {}), (6, {}), (4, _TEAMS), (6, _TEAMS)],
            *[(3, _TRANSFER), (4, _TRANSFER), (6, _TRANSFER), (4, _TEAMS | _TRANSFER)],
        ),
    ),
    "prostoy": Curriculum(
        "prostoy",
        1_400_000,
        (
            *[(2, {}), (2, {}), (2, {}), (3, {}), (4, {}), (5, {}), (6, {}), (7, {})],
            *[(2, {"takes": "unbeaten"}), (3, {"takes": "unbeaten"}), (4, {"takes": "unbeaten"})],
        ),
    ),
}


def net_for(game: str, players: int) -> str | None:
    """The net that was trained for this game and this many players."""
    for name, curriculum in CURRICULA.items():
        if curriculum.game == game and any(players == count for count, _ in curriculum.tables):
            return name
    return None


def read_net_name(name: str) -> str:
    if name not in CURRICULA:
        raise KolodaError("error.train.net", name=quoted(name), hint=suggestion(name, CURRICULA))
    return name
