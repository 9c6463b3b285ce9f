"""What a review found: a note for each move, and for each seat its luck and its skill."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from koloda.coach.accuracy import Stake
from koloda.display import Tabular
from koloda.locales import Phrase
from koloda.moves import Move

_WORST = 3
_DIGITS = 4


@dataclass(frozen=True)
class MoveNote:
    number: int  # from 1
    seat: int
    move: Move
    best: Move | None  # `move` unless there is a loss; None where it was better not to add a card
    loss: float  # of winning chances, from 0 to 1
    chances: float  # before the move
    exact: bool  # proved by the solver
    forced: bool
    reason: Phrase | None  # for `best`, where there is a loss
    by_bot: bool = False  # made for the person in that seat
    inherited: bool = False  # made in the game that this one was played on from
    # All that should have been played, where there is a loss. It starts with `move` itself if the
    # fault was to add nothing to it.
    better: tuple[Move, ...] = ()
    stake: Stake = Stake()  # noqa: RUF009
    judged: bool = True  # unless the record leaves part of its player's hand unseen

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "number": self.number,
            "seat": self.seat,
            "move": str(self.move),
            "best": self.best and str(self.best),
            "loss": round(self.loss, _DIGITS),
            "chances": round(self.chances, _DIGITS) if self.judged else None,
            "exact": self.exact,
            "forced": self.forced,
            "reason": self.reason and self.reason.say(lang),
            "by_bot": self.by_bot,
            "inherited": self.inherited,
            "judged": self.judged,
            "better": [str(move) for move in self.better],
        }


@dataclass(frozen=True)
class SeatReport:
    seat: int
    graph: tuple[float, ...]  # its chances at the deal, and after each move
    notes: tuple[MoveNote, ...]  # on its own moves, without any that were made for it
    par: float  # the chances of an average deal
    result: float | None  # 1, 0 or for a draw 0.5; None in an unfinished game
    seen: bool = True  # its dealt hand is in the record; if not, its graph and luck say nothing

    @property
    def deal(self) -> float:
        return self.graph[0]

    @property
    def lost(self) -> float:
        return sum(note.loss for note in self.notes)

    @property
    def decisions(self) -> int:
        return sum(note.judged and not note.forced for note in self.notes)

    @property
    def unjudged(self) -> int:
        return sum(not note.judged for note in self.notes)

    @property
    def average_loss(self) -> float:
        return self.lost / max(1, self.decisions)

    @property
    def accuracy(self) -> float:
        """From 0 to 100; moves picked at random get about 50."""
        return self._stake.accuracy

    @property
    def tested(self) -> bool:
        """Whether enough hung on its choices for `accuracy` to say anything."""
        return self.seen and self._stake.is_telling

    @property
    def _stake(self) -> Stake:
        return Stake.total(note.stake for note in self.notes)

    @property
    def luck(self) -> float:
        """What the cards still to come, and the others' play, added to its chances."""
        return self.graph[-1] - self.deal + self.lost

    @property
    def worst(self) -> tuple[MoveNote, ...]:
        mistakes = [note for note in self.notes if note.loss]
        return tuple(sorted(mistakes, key=lambda note: -note.loss)[:_WORST])

    def to_dict(self) -> dict[str, Any]:
        shares = ("par", "deal", "lost", "average_loss", "luck")
        return {
            "seat": self.seat,
            "graph": [round(chances, _DIGITS) for chances in self.graph],
            "worst": [note.number for note in self.worst],
            **{name: round(getattr(self, name), _DIGITS) for name in shares},
            "decisions": self.decisions,
            "accuracy": round(self.accuracy, 1),
            "tested": self.tested,
            "seen": self.seen,
            "unjudged": self.unjudged,
            "result": self.result,
        }


class Review(Sequence[MoveNote], Tabular):
    """A sequence of notes, one a move."""

    def __init__(self, notes: Iterable[MoveNote], seats: Iterable[SeatReport]) -> None:
        self._notes, self.seats = tuple(notes), tuple(seats)

    @overload
    def __getitem__(self, at: int) -> MoveNote: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[MoveNote, ...]: ...
    def __getitem__(self, at: int | slice) -> MoveNote | tuple[MoveNote, ...]:
        return self._notes[at]

    def __len__(self) -> int:
        return len(self._notes)

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Review) else NotImplemented

    def __repr__(self) -> str:
        return f"<Review: {len(self)} moves, {sum(note.loss > 0 for note in self)} with a loss>"

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "notes": [note.to_dict(lang) for note in self],
            "seats": [seat.to_dict() for seat in self.seats],
        }
