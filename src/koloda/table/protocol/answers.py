"""What a table sends. The dicts are the engine's own: `View.to_dict` and `Event.to_dict`."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from msgspec import UNSET, Struct, UnsetType

from koloda.bot_moves import BotMoves
from koloda.engine.rules import Value
from koloda.table.errors import Code
from koloda.table.state import ForwardMode, Origin, Outcome, SeatKind, StandInReason

NoticeKind = Literal[
    "sat", "left", "renamed", "host", "timeout", "stand_in", "back", "cut", "setup", "restart"
]
Status = Literal["lobby", "preparing", "shuffling", "playing", "over"]


class Position(TypedDict):
    """The part of a view that a move changes, apart from `known`."""

    seat: int | None
    turn: int | None
    phase: str | None
    move: int
    round: int
    hand: list[str]
    counts: list[int]
    discard: list[str]
    out: list[list[int]]
    table: Any  # differs by game
    legal_moves: list[str]
    early_moves: list[str]
    result: dict[str, Any] | None


class View(Position):
    game: str
    players: int
    dealer: int
    options: dict[str, Value]
    known: list[list[str]]


class BareEvent(TypedDict):
    move: int
    kind: str
    seat: int | None
    cards: list[str | None]
    source: int | str | None
    target: int | str | None
    others: list[int]
    on: str | None
    number: int | None


class GameEvent(BareEvent):
    text: str
    by_bot: NotRequired[bool]


class Preview(TypedDict):
    more: list[str]
    moves: list[str] | None


class You(Struct):
    host: bool
    seats: list[int]
    can: list[str]
    cannot_sit: str | None


class Player(Struct):
    player: str | None
    person: str | None
    kind: SeatKind
    name: str
    level: str | None
    character: int | None
    portrait: int | None
    you: bool
    host: bool
    present: bool
    fool: bool
    epaulettes: int
    team: int | None


class TableSeat(Player):
    ready: bool
    wins: int
    losses: int


class DealSeat(Player):
    left: bool
    stand_in: bool
    stand_in_for: StandInReason | None
    forward: ForwardMode
    contributed: bool
    can: list[str]


class HeldUp(Struct):
    player: str | None
    seat: int | None
    you: bool
    text: str


class Notice(Struct):
    kind: NoticeKind
    player: str | None
    text: str


class Suggestion(Struct):
    level: str
    seats: list[int]
    text: str


class Table(Struct):
    id: str
    status: Status
    game: str
    options: dict[str, Value]
    clock: int
    strict: bool
    pace: str
    hints: bool
    gentle: bool
    rated: bool
    public: bool
    origin: Origin
    seats: list[TableSeat]
    deals: int
    draws: int
    cut_offered: bool
    onlookers: int
    held_up: HeldUp | None
    suggestion: Suggestion | None


class WaitingMove(Struct):
    move: str
    on: str | None


class Clock(Struct):
    seat: int
    seconds: float
    left: float


class Proof(Struct):
    method: int
    commitment: str
    secret: str
    contributions: list[str]
    seed: str
    cards: int
    options: dict[str, Value]
    deck: list[str]


class Play(Struct, kw_only=True):
    """The part of a deal that a move changes, apart from its view."""

    headline: str
    events: Sequence[GameEvent] = ()
    continues: bool = False
    asked: Sequence[int] = ()
    picks: dict[str, Preview] = {}
    waiting: Sequence[WaitingMove] = ()
    passing: bool = False
    clock: Clock | None = None
    can_take_back: bool = False


class Deal(Play, kw_only=True):
    id: str
    number: int
    game: str
    seats: list[DealSeat]
    yours: list[int]
    seat: int | None
    view: View | None = None
    packed: dict[str, Any] | UnsetType = UNSET
    hints: bool
    can_redo: bool
    practice: bool
    gentle: bool
    rated: bool
    contest: bool
    absent: Sequence[str] = ()
    bot_moves: BotMoves
    cut_by: str | None
    commitment: str | None
    wants_entropy: bool
    outcome: Outcome | None = None
    proof: Proof | None = None
    record: str | None = None
    opening: list[BareEvent] | UnsetType = UNSET


class State(Struct, tag="state"):
    version: int
    you: You
    table: Table
    deal: Deal | None
    notices: Sequence[Notice] = ()


class Diff(Struct, tag="diff"):
    """The next state: the last one, with these fields in place of its deal's and its view's."""

    version: int
    deal: Play
    view: Position
    known: list[list[str]] | None  # only while hints are allowed, as it is dear to work out


class Ack(Struct, tag="ack"):
    id: str


class Error(Struct, tag="error"):
    id: str | None
    code: Code
    text: str


class Previewed(Struct, tag="preview"):
    id: str | None
    picked: list[str]
    more: list[str]
    moves: list[str] | None


class Returned(Struct, tag="returned"):
    seat: int
    moves: list[str]
    text: str


class Said(Struct, tag="said"):
    player: str
    name: str
    phrase: str
    text: str
    emoji: str | None
    to_you: bool = False


class Pong(Struct, tag="pong"):
    pass


Answer = State | Diff | Ack | Error | Previewed | Returned | Said | Pong
