"""What the club's routes answer. web/protocol.d.ts is held to these."""

from typing import Any, TypedDict

from koloda.club.results import Ending


class ShownRating(TypedDict):
    rating: int
    uncertainty: int  # the true strength is within twice this, 19 times in 20
    provisional: bool
    games: int


class Person(TypedDict):
    player: str
    name: str
    portrait: int | None


class Me(Person):
    ratings: dict[str, ShownRating]
    public: bool
    settings: dict[str, Any]
    puzzles: dict[str, Any]
    training: dict[str, Any]
    muted: list[str]
    blocked: list[str]
    has_recovery: bool
    name_locked: bool


class Device(TypedDict):
    id: str
    label: str
    added: int
    seen: int
    this: bool


class Code(TypedDict):
    code: str
    link: str | None
    qr: str | None
    seconds: int | None


class Seated(TypedDict):
    name: str
    level: str | None
    character: int | None
    portrait: int | None
    team: int | None
    result: Ending
    you: bool


class PlayedGame(TypedDict):
    deal: str
    table: str
    game: str
    ended: int
    result: Ending | None
    seat: int
    seats: list[Seated]
    rated: bool
    practice: bool
    gave_up: int | None
    rating: int | None
    change: int | None
    record: str


class History(TypedDict):
    games: list[PlayedGame]
    next: str | None


class Counts(TypedDict):
    wins: int
    losses: int
    draws: int


class Rival(Counts):
    player: str | None
    name: str
    level: str | None
    character: int | None
    portrait: int | None


class DayPlayed(Counts):
    day: str
    rating: int | None
    uncertainty: int | None


class GameStatistics(Counts):
    game: str
    deals: int
    fool: int | None
    streak: int
    best_streak: int
    rating: ShownRating | None
    rivals: list[Rival]
    days: list[DayPlayed]


class Statistics(TypedDict):
    games: list[GameStatistics]


class Profile(Person, Statistics):
    pass


class Leader(Person, ShownRating):
    pass


class Leaderboard(TypedDict):
    game: str
    players: list[Leader]
    bots: dict[str, int]
