"""What can happen to a table, and what it asks of its runtime in turn."""

from collections.abc import Collection

from msgspec import Struct

from koloda.table.protocol import requests
from koloda.table.state import Moves, Outcome, Reason, Returned, State

Receipt = tuple[str, str]  # who sent a message, and its id


class Fresh(Struct, frozen=True):
    """Random values for a new deal, and its date, since the core has no chance and no clock."""

    deal_id: str = ""
    secret: str = ""
    date: str = ""


class Request(Struct, frozen=True):
    who: str
    message: requests.Change
    seat: int | None = None  # the hand that its sender is shown
    fresh: Fresh = Fresh()


class Tick(Struct, frozen=True):
    """Time has passed."""


class Present(Struct, frozen=True):
    people: frozenset[str]
    arrived: str | None = None  # who has just connected, and so gets their seats back


class Compiled(Struct, frozen=True):
    games: frozenset[tuple[str, str]]


class StoreStalled(Struct, frozen=True):
    """Nobody loses on time because the store was away."""


class Remote(Struct, frozen=True):
    """Who is at a table through another runtime on the same store."""

    people: frozenset[str] = frozenset()
    lag: float = 0.0  # seconds to leave that runtime to take the table's own steps
    waited: float = 0.0  # seconds for which they have been at this position


class Saved(Struct, frozen=True):
    state: State  # its stored parts
    moves: Moves  # the deal's, but for those that the reader had already
    returned: Returned = {}  # with those moves
    ending: "Ended | None" = None  # of the reader's deal, if the next has begun
    remote: Remote = Remote()


class Restore(Struct, frozen=True):
    saved: Saved
    here: frozenset[str]  # who is connected to this runtime


class Ended(Struct, frozen=True):
    """How the deal ended elsewhere, so that the players here see its result too."""

    moves: Moves
    outcome: Outcome


# The server's orders. One that changes nothing stores nothing.


class Reassign(Struct, frozen=True):
    """These people are one."""

    old: tuple[str, ...]
    new: str


class Rename(Struct, frozen=True):
    who: str
    name: str


class Forget(Struct, frozen=True):
    keys: tuple[str, ...]


class Abandon(Struct, frozen=True):
    """Nobody has come back to this deal for a long time."""

    deal: str


class Admit(Struct, frozen=True):
    """Someone has opened a family member's link."""

    member: str
    who: str
    name: str
    portrait: int | None


class RenameMember(Struct, frozen=True):
    member: str
    name: str
    portrait: int | None


class Dismiss(Struct, frozen=True):
    member: str


Order = Reassign | Rename | Forget | Abandon | Admit | RenameMember | Dismiss


# Effects. They are carried out in order, and a new state counts only once it is stored.


class Store(Struct, frozen=True):
    before: State | None  # None for a new table
    state: State
    moves: Moves = []  # the latest of the deal's
    returned: Returned = {}
    record: str | None = None  # of a deal that this change ends
    receipt: Receipt | None = None


class Show(Struct, frozen=True):
    only: Collection[str | None] | None = None  # None is everyone


class HandBack(Struct, frozen=True):
    returned: Returned


class AskBot(Struct, frozen=True):
    """The answer is a `BotsMoved`."""

    seat: int
    reason: Reason


class BotsMoved(Struct, frozen=True):
    ask: AskBot
    version: int  # of the state that they were asked about
    moves: Moves


Command = Request | Tick | BotsMoved | Present | Compiled | StoreStalled | Restore | Ended | Order
Effect = Store | Show | HandBack | AskBot
