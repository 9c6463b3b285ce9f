"""The types of a request's fields. A text type checks and tidies its text as it is made."""

from collections.abc import Collection
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from koloda.bots import LEVELS
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.locales import LANGUAGES
from koloda.moves import Move
from koloda.table.names import letters_of, one_line
from koloda.table.pace import PACES
from koloda.table.phrases import PHRASES, REACTIONS
from koloda.table.protocol import CHARACTERS, LONGEST_NAME, MOST_SEATS

Count = Annotated[int, Meta(ge=0, le=2**31)]
Place = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Character = Annotated[int, Meta(ge=0, lt=CHARACTERS)]
Portrait = Annotated[int, Meta(ge=0, lt=100)]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
# An attack has at most half the deck, so jokers need no more.
MoveList = Annotated[list[Move], Meta(min_length=1, max_length=52)]


def word(text: str) -> str:
    if len(text) > 64 or not text.isprintable():
        raise ValueError
    return text


class Id(str):
    def __new__(cls, text: str) -> Self:
        if not word(text):
            raise ValueError
        return super().__new__(cls, text)


class GameName(str):
    def __new__(cls, text: str) -> Self:
        return super().__new__(cls, rules(word(text)).name)


class Name(str):
    def __new__(cls, text: str = "") -> Self:
        too_long = len(text) > 10 * LONGEST_NAME  # normalising is quadratic in a run of accents
        if too_long or len(letters_of(name := one_line(text))) > LONGEST_NAME:
            raise KolodaError("table.error.long_name", most=LONGEST_NAME)
        return super().__new__(cls, name)


class Choice(str):
    choices: ClassVar[Collection[str]]

    def __new__(cls, text: str) -> Self:
        if text not in cls.choices:
            raise ValueError
        return super().__new__(cls, text)


class Language(Choice):
    choices = LANGUAGES


class Level(Choice):
    choices: ClassVar[Collection[str]] = LEVELS  # a server adds the bots of its owner's own


class Pace(Choice):
    choices = PACES


class Phrase(Choice):
    choices = (*PHRASES, *REACTIONS)
