"""What one seat knows."""

from collections.abc import Sequence
from typing import Any

from koloda.cards import CARDS, Card, cards_of
from koloda.engine import text
from koloda.engine.adapter import adapter_of
from koloda.engine.events import Event, events_of
from koloda.engine.knowledge import SeatKnowledge
from koloda.engine.memory import union
from koloda.engine.result import Result, exit_groups, result_of
from koloda.engine.rules import Rules, Value
from koloda.engine.state import NOBODY
from koloda.errors import IllegalMoveError
from koloda.moves import Move, read_move


class SeatView:
    """All of a `View` that only reads. `game.View` adds `sample`, which makes a game."""

    def __init__(self, knowledge: SeatKnowledge) -> None:
        self._knowledge = knowledge
        self._settings = settings = knowledge.settings
        self._adapter = adapter_of(settings.rules)
        self._sight = sight = knowledge.sight
        self.seat: int | None = None if sight.seat == NOBODY else sight.seat
        self.turn: int | None = None if sight.turn == NOBODY else sight.turn
        self.move = knowledge.move  # how many have been made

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
        return exit_groups(self._sight)

    @property
    def table(self) -> dict[str, Any]:
        """The middle of the table, as `to_dict` has it."""
        return self._adapter.table(self._knowledge)

    @property
    def known(self) -> tuple[tuple[Card, ...], ...]:
        """For each seat, the cards that this one has seen and knows to be in that hand."""
        return tuple(map(cards_of, self._knowledge.memory().all_known()[: self.players]))

    def possible(self, seat: int) -> tuple[Card, ...]:
        """The cards that a hand may hold, by all that this seat has seen."""
        return cards_of(union(self._knowledge.memory().places[self._settings.seat(seat)]))

    @property
    def result(self) -> Result | None:
        if self.turn is not None:
            return None
        return result_of(self._sight, self.counts, self._adapter.lasting_wins)

    def legal_moves(self) -> list[Move]:
        """This seat's, those allowed out of turn included."""
        sight = self._sight
        return self._adapter.moves(sight.legal, sight) if sight.legal else []

    def early_moves(self) -> list[Move]:
        """What this seat could play were it asked now: not legal yet, but it may become so."""
        sight = self._sight
        return self._adapter.moves(sight.early, sight) if sight.early else []

    def refusal(self, move: str) -> IllegalMoveError | None:
        """Why this seat may not make a move now; None if it may."""
        move = read_move(move)
        if self.seat is None:
            return IllegalMoveError("illegal.onlooker")
        return None if move in self.legal_moves() else self._adapter.refusal(self._sight, move)

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """What move number `since` and later ones did, as this seat saw it. The deal is 0."""
        return events_of(self._knowledge.notes(since))

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON. It names only cards that this seat has seen."""
        settings = self._settings
        known = self._knowledge.memory().all_known()[: settings.players]
        return {
            "game": settings.rules.name,
            "players": settings.players,
            "dealer": settings.dealer,
            "options": dict(settings.options),
            **self._position(),
            "known": [*map(names_in, known)],
        }

    def _position(self) -> dict[str, Any]:
        """The part of `to_dict` that changes with the play, and needs no memory of it."""
        sight, adapter, over = self._sight, self._adapter, self.turn is None
        return {
            "seat": self.seat,
            "turn": self.turn,
            "phase": None if over else adapter.phase(sight),
            "move": self.move,
            "round": sight.rounds,
            "hand": names_in(sight.hand),
            "counts": sight.counts[: sight.players],
            "discard": names_in(sight.discard),
            "out": [*map(list, exit_groups(sight))] if sight.exits else [],
            "table": adapter.table(self._knowledge),
            "legal_moves": names_of(self.legal_moves()) if sight.legal else [],
            "early_moves": names_of(self.early_moves()) if sight.early else [],
            "result": result.to_dict() if over and (result := self.result) else None,
        }

    def headline(self, lang: str = "en", names: Sequence[str] | None = None) -> str:
        """A line on whose move it is and what is asked of them, or on how the game ended."""
        return text.headline(self._knowledge, lang, names, self.legal_moves())

    def table_lines(self, lang: str = "en", names: Sequence[str] | None = None) -> list[str]:
        """The middle of the table as text."""
        return text.table_lines(self._knowledge, lang, names)

    def draw(self, lang: str = "en", names: Sequence[str] | None = None) -> str:
        """The whole table as text."""
        return text.draw(self._knowledge, lang, names, self.legal_moves())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SeatView):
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
    if not cards:
        return []
    a, b, c, d, e, f = _BY_NINES
    return [
        *a[cards & 511],
        *b[cards >> 9 & 511],
        *c[cards >> 18 & 511],
        *d[cards >> 27 & 511],
        *e[cards >> 36 & 511],
        *f[cards >> 45],
    ]


def _subsets(cards: Sequence[Card]) -> list[tuple[str, ...]]:
    """The names in each set of these cards, by its mask."""
    found: list[tuple[str, ...]] = [()]
    for name in map(str, cards):
        found += [(*names, name) for names in found]
    return found


_BY_NINES = [_subsets(CARDS[first : first + 9]) for first in range(0, len(CARDS), 9)]
