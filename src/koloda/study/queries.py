"""What an address may ask of replays and puzzles. docs/study.md describes the routes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, date, datetime
from typing import NamedTuple

import koloda
from koloda import coach
from koloda.coach import puzzles
from koloda.coach.puzzles.puzzle import THEMES
from koloda.errors import IllegalMoveError, KolodaError, quoted
from koloda.study import replays
from koloda.study.attempts import Attempt, about
from koloda.study.frames import Json
from koloda.table.errors import Code, Refusal

Query = Mapping[str, str]

LONG = 1000  # moves; only a game of chance, or one played at random, has more
_NUMBER = re.compile("[0-9]{1,9}")
_LONGEST_ATTEMPT = 400  # letters


class PuzzleQuery(NamedTuple):
    number: int
    moves: tuple[str, ...]
    solution: bool

    @property
    def level(self) -> str:
        """That of the bot whose kernels the answer needs."""
        return "master" if self.moves or self.solution else "casual"

    def answer(self, lang: str) -> Json:
        return Attempt(puzzles.collection()[self.number - 1], lang).judge(self.moves, self.solution)


def number_in(query: Query, name: str, default: int = 0) -> int:
    text = query.get(name, str(default))
    if not _NUMBER.fullmatch(text):
        raise Refusal("malformed", "field", name=name)
    return int(text)


def replay_page(query: Query) -> tuple[int, int, bool]:
    """The first move of the page, the seat, and whether every hand is open."""
    first = number_in(query, "move") // replays.PAGE * replays.PAGE
    return first, number_in(query, "seat"), bool(number_in(query, "open"))


def puzzle_list(query: Query) -> Json:
    day = query.get("day")
    try:
        today = datetime.now(UTC).date() if day is None else date.fromisoformat(day)
    except ValueError:
        raise Refusal("malformed", KolodaError("study.error.day", value=quoted(day))) from None
    listed = [about(puzzle) for puzzle in puzzles.collection()]
    return {"today": puzzles.of_the_day(today).number, "puzzles": listed, "themes": THEMES}


def puzzle(number: str, query: Query) -> PuzzleQuery:
    if not (_NUMBER.fullmatch(number) and 1 <= int(number) <= len(puzzles.collection())):
        raise Refusal("not_found", KolodaError("study.error.no_puzzle"))
    written = query.get("moves", "")
    if len(written) > _LONGEST_ATTEMPT:
        raise Refusal("malformed", "field", name="moves")
    moves = tuple(filter(None, written.split(",")))
    return PuzzleQuery(int(number), moves, bool(number_in(query, "solution")))


def check_reviewable(game: str, long: bool) -> None:
    if not coach.covers(game):
        raise KolodaError("study.error.chance", game=koloda.rules(game))
    if long:
        raise KolodaError("study.error.long")


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except KolodaError as error:
        code: Code = "illegal" if isinstance(error, IllegalMoveError) else "malformed"
        raise Refusal(code, error) from None
