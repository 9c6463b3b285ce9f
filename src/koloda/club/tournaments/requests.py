"""The bodies of a tournament's requests."""

from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType

from koloda.club.tournaments.state import LONGEST_TITLE, System, Verdict
from koloda.errors import KolodaError
from koloda.table.names import letters_of, one_line
from koloda.table.protocol.fields import Count, GameName, Name, Portrait


class Title(str):
    def __new__(cls, text: str = "") -> Self:
        too_long = len(text) > 10 * LONGEST_TITLE
        if too_long or len(letters_of(title := one_line(text))) > LONGEST_TITLE:
            raise KolodaError("table.error.tournament.long_title", most=LONGEST_TITLE)
        return super().__new__(cls, title)


class Choices(Struct, kw_only=True):
    """What is left out stays as it is."""

    title: Title | UnsetType = UNSET
    system: System | UnsetType = UNSET
    game: GameName | UnsetType = UNSET
    options: dict[str, str | int | bool] = {}
    clock: Annotated[int, Meta(ge=5, le=600)] | UnsetType = UNSET
    strict: bool | UnsetType = UNSET
    rated: bool | UnsetType = UNSET
    closed: bool | UnsetType = UNSET


class Entry(Struct):
    name: Name = Name()
    portrait: Portrait | None = None


class EntrantEdit(Struct):
    name: Name | UnsetType = UNSET
    removed: bool | UnsetType = UNSET


class Closing(Struct, kw_only=True):
    """`round` is the one that the organiser sees, so that a request sent twice counts once."""

    round: Count
    undecided: Literal["draw", "neither"] | None = None  # the result of its games still in play


class Ruling(Struct):
    result: Verdict | None  # None leaves it to the deal


class Replay(Struct):
    replays: Count  # so far, for the same reason
