"""What a client sends. A wrong message is refused for the first of its fields that is wrong."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field

from koloda.cards import Card
from koloda.table.protocol import MOST_GIVEN, MOST_SEATS
from koloda.table.protocol.fields import (
    Character,
    Count,
    GameName,
    Hex,
    Id,
    Language,
    Level,
    MoveList,
    Name,
    Pace,
    Phrase,
    Place,
    Portrait,
)
from koloda.table.state import ForwardMode

Players = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Seconds = Annotated[int, Meta(ge=0, le=600)]


class Hello(Struct, tag="hello"):
    protocol: Count
    lang: Language = Language("en")
    packed: bool = False
    diffs: bool = False
    token: Any = None  # `ids.holder_of` reads it, as it does a header's


# These change the table, and each is acknowledged once it is stored.


class Stored(Struct):
    id: Id


class InDeal(Stored):
    deal: Count


class Move(InDeal, tag="move"):
    round: Count
    moves: MoveList
    seat: Place | None = None
    on: Card | None = None
    seen: Count | None = None


class Withdraw(InDeal, tag="withdraw"):
    seat: Place | None = None
    moves: MoveList = []


class TakeBack(InDeal, tag="take_back"):
    seat: Place | None = None


class Redo(InDeal, tag="redo"):
    seat: Place | None = None


class GiveUp(InDeal, tag="give_up"):
    seat: Place | None = None


class StandIn(InDeal, tag="stand_in"):
    on: bool
    seat: Place | None = None


class Forward(InDeal, tag="forward"):
    mode: ForwardMode
    seat: Place | None = None


class Sit(Stored, tag="sit"):
    name: Name = Name()
    seat: Place | None = None
    portrait: Portrait | None = None


class Rename(Stored, tag="rename"):
    name: Name
    seat: Place | None = None
    portrait: Portrait | UnsetType | None = UNSET


class Leave(Stored, tag="leave"):
    seat: Place | None = None


class Deal(Stored, tag="deal"):
    pass


class Restart(InDeal, tag="restart"):
    pass


class Cut(Stored, tag="cut"):
    seat: Place | None = None


class ClaimHost(Stored, tag="claim_host"):
    pass


class Entropy(Stored, tag="entropy"):
    commitment: Hex
    value: Hex


class Settings(Struct, kw_only=True):
    """What is left out stays as it is."""

    players: Players | UnsetType = UNSET
    options: dict[str, str | int | bool] = {}
    clock: Seconds | UnsetType = UNSET
    strict: bool | UnsetType = UNSET
    pace: Pace | UnsetType = UNSET
    hints: bool | UnsetType = UNSET
    gentle: bool | UnsetType = UNSET
    rated: bool | UnsetType = UNSET
    public: bool | UnsetType = UNSET


class Setup(Settings, tag="setup"):
    id: Id
    game: GameName | UnsetType = UNSET


class Seat(Stored, tag="seat"):
    seat: Place
    bot: Level | None
    character: Character | None = None


class SwapSeats(Stored, tag="swap_seats"):
    seat: Place
    other: Place


class Host(Stored, tag="host"):
    seat: Place


# These store nothing.


class Preview(Struct, tag="preview"):
    moves: MoveList
    id: Id | UnsetType = UNSET


class Look(Struct, tag="look"):
    seat: Place | None
    id: Id | UnsetType = UNSET


class Lang(Struct, tag="lang"):
    lang: Language
    id: Id | UnsetType = UNSET


class Say(Struct, tag="say"):
    phrase: Phrase
    seat: Place | None = None
    id: Id | UnsetType = UNSET


class Nudge(Struct, tag="nudge"):
    id: Id | UnsetType = UNSET


class Ping(Struct, tag="ping"):
    id: Id | UnsetType = UNSET


ForSeat = Move | Withdraw | TakeBack | Redo | GiveUp | StandIn | Forward
ByHost = Setup | Seat | SwapSeats | Host
Change = ForSeat | Sit | Rename | Leave | Deal | Restart | Cut | ClaimHost | Entropy | ByHost
Query = Preview | Look | Lang | Say | Nudge | Ping


# The body of `POST /api/tables`, without a `from` or with one.


class Bot(Struct):
    level: Level
    character: Character | None = None


class NewTable(Settings):
    game: GameName
    name: Name = Name()
    portrait: Portrait | None = None
    bots: Annotated[list[Bot | None], Meta(max_length=MOST_SEATS - 1)] = []
    start: bool = False
    level: Level | UnsetType = UNSET


class NewPractice(Struct):
    point: dict[str, Any] = field(name="from")  # a `FromRecord` if it has a record, or a `FromDeal`
    name: Name = Name()
    portrait: Portrait | None = None
    level: Level | UnsetType = UNSET
    clock: Seconds | UnsetType = UNSET
    strict: bool | UnsetType = UNSET
    pace: Pace | UnsetType = UNSET


class Point(Struct, kw_only=True):
    after: Annotated[int, Meta(ge=0, le=MOST_GIVEN)]
    seat: Place


class FromDeal(Point):
    deal: Annotated[str, Meta(max_length=64)]


class FromRecord(Point):
    record: str
