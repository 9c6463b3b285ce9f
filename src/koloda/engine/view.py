"""What one seat knows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from koloda.cards import CARDS, Card, bits_of, cards_of
from koloda.engine import drawing
from koloda.engine.chronicle import Step
from koloda.engine.events import Event, Note, events_of
from koloda.engine.memory import Memory, Witness, union
from koloda.engine.result import Result, result_of
from koloda.engine.rules import Rules, Settings, Value
from koloda.engine.state import NOBODY
from koloda.errors import IllegalMoveError
from koloda.moves import Move, read_move

if TYPE_CHECKING:
    from koloda.engine.game import Game

_NAMES = tuple(map(str, CARDS))


class View:
    """A seat's own cards, the table, and its memory of the play. It holds no hidden card."""

    def __init__(
        self, settings: Settings, sight: Any, witness: Witness, moves: int, this_round: list[Step]
    ) -> None:
        self._settings = settings
        self._adapter = settings.rules._adapter
        self._sight = sight
        self._witness = witness
        self._length = len(witness.notes)
        self._this_round = this_round
        self._remembered: Memory | None = None
        self.seat: int | None = None if sight.seat == NOBODY else sight.seat
        self.turn: int | None = None if sight.turn == NOBODY else sight.turn
        self.move = moves  # how many have been made

    @property
    def rules(self) -> Rules:
        return self._settings.rules

    @property
    def players(self) -> int:
        return self._settings.players

    @property
    def dealer(self) -> int:
        return self._settings.dealer

    @property
    def options(self) -> dict[str, Value]:
        return dict(self._settings.options)

    @property
    def round(self) -> int:
        return int(self._sight.rounds)

    @property
    def phase(self) -> str | None:
        """What is asked of the seat to move, such as "lead" or "defend"."""
        return None if self.turn is None else self._adapter.phase(self._sight)

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, rising. An onlooker has none, nor has anyone in Drunkard."""
        return cards_of(self._sight.hand)

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(self._sight.counts[: self.players])

    @property
    def discard(self) -> tuple[Card, ...]:
        return cards_of(self._sight.discard)

    @property
    def out(self) -> tuple[tuple[int, ...], ...]:
        """Who has gone out, in order; those who went out together share a group."""
        if not self._sight.exits:
            return ()
        exits = self._sight.exit_of[: self.players]
        return tuple(
            tuple(seat for seat, own in enumerate(exits) if own == number + 1)
            for number in range(self._sight.exits)
        )

    @property
    def table(self) -> dict[str, Any]:
        """The middle of the table, as `to_dict` has it."""
        return self._adapter.table(self)

    @property
    def known(self) -> tuple[tuple[Card, ...], ...]:
        """For each seat, the cards that this one has seen and knows to be in that hand."""
        return tuple(map(cards_of, self._memory().all_known()[: self.players]))

    def possible(self, seat: int) -> tuple[Card, ...]:
        """The cards that a hand may hold, by all that this seat has seen."""
        return cards_of(union(self._memory().places[self._settings.seat(seat)]))

    @property
    def result(self) -> Result | None:
        if self.turn is not None:
            return None
        return result_of(self._sight, self.counts, self._adapter.lasting_wins)

    def legal_moves(self) -> list[Move]:
        """This seat's, those allowed out of turn included."""
        return self._adapter.moves(self._sight.legal, self._sight)

    def early_moves(self) -> list[Move]:
        """What this seat could play were it asked now: not legal yet, but it may become so."""
        return self._adapter.moves(self._sight.early, self._sight)

    def refusal(self, move: str) -> IllegalMoveError | None:
        """Why this seat may not make a move now; None if it may."""
        move = read_move(move)
        if self.seat is None:
            return IllegalMoveError("illegal.onlooker")
        return None if move in self.legal_moves() else self._adapter.refusal(self, move)

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """What move number `since` and later ones did, as this seat saw it. The deal is 0."""
        return events_of(self._notes(since))

    def sample(self, seed: int | None = None) -> "Game":
        """A whole game that this seat cannot tell from the real one."""
        from koloda.engine.sample import sample  # a sample is a game, and a game has views

        return sample(self, seed)

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON. It names only cards that this seat has seen."""
        result, sight = self.result, self._sight
        return {
            "game": self.rules.name,
            "players": self.players,
            "dealer": self.dealer,
            "options": self.options,
            "seat": self.seat,
            "turn": self.turn,
            "phase": self.phase,
            "move": self.move,
            "round": self.round,
            "hand": names_in(sight.hand),
            "counts": list(self.counts),
            "known": [*map(names_in, self._memory().all_known()[: self.players])],
            "discard": names_in(sight.discard),
            "out": [list(group) for group in self.out],
            "table": self.table,
            "legal_moves": names_of(self.legal_moves()),
            "early_moves": names_of(self.early_moves()),
            "result": result and result.to_dict(),
        }

    def headline(self, lang: str = "en", names: Sequence[str] | None = None) -> str:
        """A line on whose move it is and what is asked of them, or on how the game ended."""
        return drawing.headline(self, lang, names)

    def table_lines(self, lang: str = "en", names: Sequence[str] | None = None) -> list[str]:
        """The middle of the table as text."""
        return self._adapter.lines(self.table, lang, drawing.all_names(self, lang, names))

    def draw(self, lang: str = "en", names: Sequence[str] | None = None) -> str:
        """The whole table as text."""
        return drawing.draw(self, lang, names)

    def _notes(self, since: int = 0) -> list[Note]:
        notes = self._witness.notes
        return notes[bisect_left(notes, (since,), hi=self._length) : self._length]

    def _opening_notes(self) -> list[Note]:
        notes = self._witness.notes
        return notes[: bisect_left(notes, (1,), hi=self._length)]

    def _memory(self) -> Memory:
        if self._remembered is None:
            self._remembered = self._witness.memory(self._length)
        return self._remembered

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self.to_dict() == other.to_dict() and self.events() == other.events()

    def __hash__(self) -> int:
        return hash((self.seat, self.move, self._sight.hand, self._sight.table, self.counts))

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<View of {self.rules.name}: seat {self.seat}, after {self.move} moves>"


def names_of(cards: Sequence[str]) -> list[str]:
    """As plain strings, which any serialiser takes."""
    return [*map(str, cards)]


def names_in(cards: int) -> list[str]:
    """The same for a set of cards, rising."""
    return [
        *_quarter(cards & 0x1FFF),
        *_quarter(cards & 0x1FFF << 13),
        *_quarter(cards & 0x1FFF << 26),
        *_quarter(cards & 0x1FFF << 39),
    ]


@cache
def _quarter(cards: int) -> tuple[str, ...]:
    return tuple([_NAMES[card] for card in bits_of(cards)])
