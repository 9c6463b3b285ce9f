"""All that a table remembers, apart from the moves.

It is stored as JSON under these very names, so never rename a field, and give a new one a default.
"""

from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from koloda.engine.rules import Value

T = TypeVar("T")


@dataclass(kw_only=True)
class Seat:
    """A place for the next deal: a person's, a bot's, or open."""

    player: str | None = None  # public, and the key of the score
    owner: str | None = None  # the hash of a person's token
    level: str | None = None  # a bot's
    name: str = ""
    number: int = 0  # picks the name of a bot, or of a person who gave none
    ready: bool = False

    @property
    def kind(self) -> str:
        return "person" if self.owner else "bot" if self.level else "open"


@dataclass
class Waiting:
    move: str
    on: str | None  # the attack card that it is to beat
    defender: int  # whom it was meant for


@dataclass
class Pass:
    """A pass that stands until the bout offers something new."""

    declined: list[str]
    ranks: list[str]  # on the table when it was said
    defender: int
    taken: bool


@dataclass(kw_only=True)
class Hand(Seat):
    """A place in the deal being played."""

    left: bool = False  # a bot plays on under the person's name
    contribution: str = ""
    stand_in: bool = False
    timeouts: int = 0  # in a row
    forward: str = "off"
    waiting: list[Waiting] = field(default_factory=list)
    passed: Pass | None = None
    moved: bool = False  # so there is something to take back

    @property
    def by_bot(self) -> bool:
        return self.owner is None or self.stand_in


@dataclass(kw_only=True)
class Deal:
    id: str
    number: int
    game: str
    options: dict[str, Value]
    hands: list[Hand]
    secret: str
    dealer: int | None = None  # None until the cards are dealt
    moves: int = 0
    turn: int | None = None
    outcome: dict[str, Any] | None = None
    hints: bool = False  # the host's word when it was dealt
    gentle: bool = False
    take_backs: int = 0
    start: str | None = None  # in a practice deal, the record that it goes on from
    given: int = 0  # moves that came with that record

    @property
    def dealt(self) -> bool:
        return self.dealer is not None

    @property
    def in_play(self) -> bool:
        return self.dealt and self.outcome is None

    def seats_of(self, who: str) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if hand.owner == who]

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        hands = [Hand(**hand) for hand in saved["hands"]]
        for hand, kept in zip(hands, saved["hands"], strict=True):
            hand.waiting = [Waiting(**move) for move in kept["waiting"]]
            hand.passed = kept["passed"] and Pass(**kept["passed"])
        parts: dict[str, Any] = {"hands": hands}
        return cls(**saved | parts)


@dataclass
class Score:
    """A series kept by player and not by seat, so that it outlasts a change of seats or rules."""

    game: str
    wins: dict[str, int] = field(default_factory=dict)
    losses: dict[str, int] = field(default_factory=dict)
    deals: int = 0
    draws: int = 0
    dealer: str | None = None
    fool: str | None = None
    epaulettes: int = 0
    cut_offered: bool = False
    drawn: bool = False  # the last deal


@dataclass(kw_only=True)
class State:
    id: str
    game: str
    options: dict[str, Value] = field(default_factory=dict)  # those that the host has chosen
    clock: int = 0
    strict: bool = False
    pace: str = "normal"
    hints: bool = False
    gentle: bool = False
    host: str | None  # the hash of a token
    seats: list[Seat] = field(default_factory=list)
    players_seen: int = 0
    private_changes: int = 0  # left out of the version that guests see, which would tell of them
    score: Score
    deal: Deal | None = None

    @property
    def between_deals(self) -> bool:
        return self.deal is None or self.deal.outcome is not None

    @property
    def members(self) -> set[str]:
        """Those who find it among their tables."""
        return {who for who in (self.host, *(seat.owner for seat in self.seats)) if who}

    def seats_of(self, who: str) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.owner == who]

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON. It holds the deal's secret: show it to nobody."""
        saved: dict[str, Any] = _plain(self)
        return saved

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        """The state takes over the lists and dicts in `saved`."""
        parts: dict[str, Any] = {
            "seats": [Seat(**seat) for seat in saved["seats"]],
            "score": Score(**saved["score"]),
            "deal": saved["deal"] and Deal.from_dict(saved["deal"]),
        }
        return cls(**saved | parts)

    def copy(self) -> Self:
        """It runs for every move, so it names the lists and dicts: add any new one here."""
        state, score = _twin(self), _twin(self.score)
        score.wins, score.losses = score.wins.copy(), score.losses.copy()
        state.options, state.score = self.options.copy(), score
        state.seats = [*map(_twin, self.seats)]
        if self.deal:
            deal = state.deal = _twin(self.deal)
            deal.options, deal.hands = deal.options.copy(), [*map(_twin, deal.hands)]
            deal.outcome = deal.outcome and _plain(deal.outcome)
            for hand in deal.hands:
                hand.waiting = [*map(_twin, hand.waiting)]
                hand.passed = hand.passed and Pass(**_plain(hand.passed))
        return state


def _twin(record: T) -> T:
    twin = object.__new__(type(record))
    twin.__dict__ = record.__dict__.copy()
    return twin


def _plain(value: Any) -> Any:
    """As `dataclasses.asdict`, in a fifth of the time."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    fields = value if isinstance(value, dict) else vars(value)
    return {name: _plain(item) for name, item in fields.items()}
