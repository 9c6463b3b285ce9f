"""What a page fetches apart from a table's messages."""

from typing import Literal, TypedDict

from koloda.engine.rules import Value
from koloda.table.protocol.answers import GameEvent, Status, View
from koloda.table.state import Outcome


class Named(TypedDict):
    name: str
    text: str


class Character(TypedDict):
    id: int
    name: str
    level: str


class Phrase(TypedDict):
    id: str
    text: str


class Reaction(TypedDict):
    id: str
    emoji: str
    text: str


class Choice(TypedDict):
    value: Value
    text: str


class Players(TypedDict):
    least: int
    most: int
    default: int


class Limits(TypedDict):
    name: int
    seats: int
    message: int


class LastDeal(TypedDict):
    id: str
    game: str
    seats: list[int]


class Option(TypedDict):
    name: str
    label: str
    help: str
    default: Value
    values: list[Choice]
    needs: str | None  # the switch without which it changes nothing


class RuleSet(TypedDict):
    name: str
    title: str
    help: str
    options: dict[str, Value]  # the rest have their defaults
    players: int | None


class Topic(TypedDict):
    name: str
    title: str
    blurb: str


class Game(TypedDict):
    name: str
    title: str
    blurb: str
    players: Players
    skill: bool
    has_fool: bool
    offers_cut: bool
    lesson: bool
    topics: list[Topic]  # the lessons after the first game
    gentle: bool
    round_name: str
    bot_ratings: dict[str, int]  # by level, for those that have been measured
    options: list[Option]
    rule_sets: list[RuleSet]


class Catalogue(TypedDict):
    protocol: int
    version: str
    lang: str
    languages: list[str]
    games: list[Game]
    levels: list[Named]
    default_level: str
    characters: list[Character]
    paces: list[Named]
    clocks: list[int]
    phrases: list[Phrase]
    reactions: list[Reaction]
    limits: Limits


class Listed(TypedDict):
    id: str
    game: str
    title: str
    status: Status
    names: list[str]
    your_turn: bool
    has_seat: bool
    has_hand: bool
    contest: bool  # to leave the deal in play is to lose it
    last: LastDeal | None
    updated: int


class PastDeal(TypedDict):
    id: str
    number: int
    game: str
    names: list[str]
    seats: list[int]
    outcome: Outcome
    cut_by: int | None
    record: str
    ended: int


class PastDeals(TypedDict):
    deals: list[PastDeal]
    next: int | None


class Share(TypedDict):
    link: str | None
    qr: str | None
    reach: Literal["machine", "network", "address"]
    can_open: bool
    can_close: bool
    text: str
    elsewhere: str | None


class Hint(TypedDict):
    deal: str
    at: int
    move: str
    then: list[str]
    chances: float
    exact: bool
    reason: str | None


class Frame(TypedDict):
    view: View
    events: list[GameEvent]
    hands: list[list[str]] | None
    text: str
    note: str
    moves: list[str]
    refusals: dict[str, str]
    answers: dict[str, str]
    mistakes: dict[str, str]


class Lesson(TypedDict):
    name: str
    game: str
    options: dict[str, Value]
    names: list[str]
    recap: str
    frames: list[Frame]
