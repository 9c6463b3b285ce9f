"""All that a table knows. Nothing is altered: a change makes new parts, and shares the rest.

`Lobby`, `Score`, `Deal` and `DealProgress` change at different rates, and are stored apart as JSON
under these very names. So never rename a field, and give a new one a default.
"""

from math import inf
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from koloda.bot_moves import BotMoves
from koloda.engine.rules import Value
from koloda.score import Score

if TYPE_CHECKING:
    from koloda.engine.game import Game

Moves = list[tuple[int, str]]  # each with its seat
Returned = dict[int, list[str]]  # waiting moves that were handed back, by seat
SeatKind = Literal["person", "bot", "open"]
ForwardMode = Literal["off", "auto", "end"]
Origin = Literal["friends", "quick", "round"]  # the latter two have no host, and fixed seats
StandInReason = Literal["asked", "away", "idle", "clock"]


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A place for the next deal: a person's, a bot's, or open."""

    player: str | None = None  # public, and the key of the score
    owner: str | None = None  # a person's key: at first, the hash of their token
    level: str | None = None  # a bot's
    name: str = ""
    number: int = 0  # picks the name of a bot, or of a person who gave none
    namesake: int = 0  # follows the name of a second "Sasha"
    portrait: int | None = None  # a person's choice
    member: str | None = None  # the family link that leads to it
    ready: bool = False

    @property
    def kind(self) -> SeatKind:
        return "person" if self.owner else "bot" if self.level else "open"


class Lobby(Struct, frozen=True, kw_only=True):
    """Who will play the next deal, and by what rules."""

    game: str
    host: str | None  # a person's key
    seats: tuple[Seat, ...] = ()
    options: dict[str, Value] = {}  # those that the host has chosen
    clock: int = 0
    strict: bool = False
    pace: str = "normal"
    hints: bool = False
    gentle: bool = False
    rated: bool = False
    public: bool = False
    origin: Origin = "friends"
    players_seen: int = 0
    former: tuple[Seat, ...] = ()  # people who have left, the latest first, for when they return
    other_scores: dict[str, Score] = {}  # of the games that were played here before

    @property
    def members(self) -> set[str]:
        """Those who find the table among their own."""
        return {who for who in (self.host, *(seat.owner for seat in self.seats)) if who}

    @property
    def is_open(self) -> bool:
        """Strangers are asked in, and there is a place for one."""
        return self.public and any(seat.owner is None for seat in self.seats)

    def seats_of(self, who: str) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.owner == who]


class DealSeat(Seat, frozen=True, kw_only=True):
    """A place in the deal being played."""

    left: bool = False  # a bot plays on under the person's name
    left_by: str | None = None  # their key
    contribution: str = ""
    stand_in: bool = False
    stand_in_for: StandInReason = "away"
    timeouts: int = 0  # in all
    forward: ForwardMode = "off"

    @property
    def by_bot(self) -> bool:
        return self.owner is None or self.stand_in


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    places: tuple[int, ...]
    stalled: bool
    gave_up: int | None


class Undone(Struct, frozen=True):
    """What one take-back removed."""

    moves: Moves
    bot_moves: BotMoves  # the deal's, as they were


class Deal(Struct, frozen=True, kw_only=True):
    """What an ordinary move leaves as it is."""

    id: str
    number: int
    game: str
    options: dict[str, Value]
    seats: tuple[DealSeat, ...]
    secret: str
    date: str = ""  # of the shuffle, as 2026-03-08
    began: int  # the table's version before any of its moves
    dealer: int | None = None  # None until the cards are dealt
    outcome: Outcome | None = None
    hints: bool = False  # the host's word when it was dealt
    gentle: bool = False
    rated: bool = False
    contest: bool = False  # it is rated, or its table has no host: see `core.contests`
    scored: bool = True
    take_backs: int = 0
    undone: tuple[Undone, ...] = ()  # the latest last; any other move empties it
    start: str | None = None  # in a practice deal, the record that it goes on from
    given: int = 0  # moves that came with that record
    bot_moves: BotMoves = ()
    replaceable: bool = False  # the set-up has changed, and no person has moved
    cut_by: str | None = None  # the player who cut the fool's cards after it
    run: int = 0  # of wins or losses against bots, with this deal once it is over: see `core.runs`

    @property
    def dealt(self) -> bool:
        return self.dealer is not None

    @property
    def in_play(self) -> bool:
        return self.dealer is not None and self.outcome is None

    @property
    def players(self) -> list[str]:
        return [seat.player or "" for seat in self.seats]

    def seats_of(self, who: str) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.owner == who]


class Waiting(Struct, frozen=True):
    move: str
    on: str | None  # the card that it is to answer
    against: int | None  # the seat that it was meant for


class Pass(Struct, frozen=True):
    """A pass that stands until the round offers something new."""

    declined: tuple[str, ...]
    stage: str  # these two are the game's `TablePlay.invitation` when it was said
    invited: tuple[str, ...]


class SeatProgress(Struct, frozen=True, omit_defaults=True):
    waiting: tuple[Waiting, ...] = ()
    passed: Pass | None = None
    timeouts: int = 0  # in a row
    moved: bool = False  # so there is something to take back


class DealProgress(Struct, frozen=True, omit_defaults=True):
    """What changes with every move."""

    moves: int = 0
    turn: int | None = None
    seats: tuple[SeatProgress, ...] = ()
    private_changes: int = 0  # left out of the version that readers see, which would tell of them


class Presence(Struct, frozen=True):
    """Who is at the table just now."""

    people: frozenset[str] = frozenset()  # the holders of tokens that have a connection
    host_due: float = inf  # when a host who is away may be replaced
    host_gone: bool = False  # that time has come


class Wait(Struct, frozen=True):
    """The table is waiting for a person: to move, or, with no seat, to deal."""

    who: str
    seat: int | None
    long: bool = False  # so they may be nudged
    too_long: bool = False  # so they may be replaced
    due: float = inf  # when it will be one or the other


Reason = Literal["deal", "call_off", "pass", "pause", "turn", "interject", "timeout", "skip"]


class Step(Struct, frozen=True):
    """What the table will next do by itself."""

    reason: Reason
    delay: float  # since the last move
    seat: int = 0


class State(Struct, frozen=True, kw_only=True):
    id: str
    version: int
    lobby: Lobby
    score: Score
    deal: Deal | None = None
    progress: DealProgress = DealProgress()

    # The rest is not stored. Times are seconds by the runtime's clock.
    game: "Game | None" = None  # the deal's, with every card; never play on it
    presence: Presence = Presence()
    compiled: frozenset[tuple[str, str]] = frozenset()  # games, each with a level of bot
    ready: bool = True  # the deal's game is compiled, and its cards are loaded
    since: float = 0.0  # when it reached this position
    step: Step | None = None
    wait: Wait | None = None

    @property
    def deadline(self) -> float:
        """When its next step is due."""
        return self.since + self.step.delay if self.step else inf

    @property
    def changes_at(self) -> float:
        """When time alone will next change what people may do."""
        return min(self.presence.host_due, self.wait.due if self.wait else inf)

    @property
    def held_up(self) -> Wait | None:
        return self.wait if self.wait and self.wait.long else None

    @property
    def next_score(self) -> Score:
        """That of the next deal's game."""
        game = self.lobby.game
        return (
            self.score
            if self.score.game == game
            else self.lobby.other_scores.get(game, Score(game))
        )

    @property
    def between_deals(self) -> bool:
        return self.deal is None or self.deal.outcome is not None

    @property
    def public_version(self) -> int:
        return self.version - self.progress.private_changes

    @property
    def position(self) -> object:
        """When this changes, a clock or a wait starts afresh."""
        deal, lobby = self.deal, self.lobby
        if deal and not deal.outcome:
            return lobby.clock, deal.id, deal.dealer, self.progress.moves
        return replace(lobby, seats=tuple(replace(seat, ready=False) for seat in lobby.seats))
