"""One deal of one game, with every card in it, and its views. Each can make the other."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from koloda.cards import Card
from koloda.display import Displayed
from koloda.engine import sample, text
from koloda.engine.adapter import adapter_of
from koloda.engine.event_log import EventLog
from koloda.engine.events import Event, events_of
from koloda.engine.knowledge import SeatKnowledge, Step
from koloda.engine.layout import duplicate
from koloda.engine.origin import Origin
from koloda.engine.record_writer import write_record
from koloda.engine.result import Result, result_of
from koloda.engine.rules import Rules, Value
from koloda.engine.state import NOBODY
from koloda.engine.view import SeatView
from koloda.errors import IllegalMoveError, KolodaError
from koloda.moves import Move, read_move


class View(SeatView, Displayed):
    """A seat's own cards, the table, and its memory of the play. It holds no hidden card."""

    def sample(self, seed: int | None = None) -> "Game":
        """A whole game that this seat cannot tell from the real one."""
        for origin in sample.round_starts(self._knowledge, seed):
            game = Game(origin)
            # Half a lead in Prostoy tells that the rest of it is in the hand.
            with suppress(IllegalMoveError):
                for seat, _, move in self._knowledge.this_round:
                    game.play(move, seat)
                return game
        raise sample.damaged()


class Game(Displayed):
    """Made by `koloda.new`, `setup` or `load`. Give players a `view`, never the game itself."""

    __slots__ = ("_adapter", "_legal", "_log", "_origin", "_state", "_steps", "notes")

    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._adapter = adapter_of(origin.settings.rules)
        self._legal: int
        self.notes: dict[str, Any] = {}  # the owner's own, kept in the record
        self._rewind([])

    @property
    def rules(self) -> Rules:
        return self._origin.settings.rules

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def players(self) -> int:
        return self._origin.settings.players

    @property
    def dealer(self) -> int:
        return self._origin.settings.dealer

    @property
    def options(self) -> dict[str, Value]:
        return dict(self._origin.settings.options)

    @property
    def seed(self) -> int:
        """It gives away every card, so keep it from the players until there is a result."""
        return self._origin.seed

    @property
    def deck(self) -> tuple[Card, ...] | None:
        """The deck as it was dealt, top first; None for a game from a position."""
        return self._origin.dealt()

    @property
    def turn(self) -> int | None:
        """The seat to move; None when the game is over."""
        turn: int = self._state.turn
        return None if turn == NOBODY else turn

    @property
    def round(self) -> int:
        """How many bouts, tricks, pulls or turns have been finished."""
        return int(self._state.rounds)

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, rising; in Drunkard every pile, top first."""
        return tuple(self._adapter.hand(self._state, seat) for seat in range(self.players))

    @property
    def moves(self) -> tuple[tuple[int, Move], ...]:
        """Each move made, with its seat."""
        return tuple((seat, read_move(move)) for seat, _, move in self._steps)

    @property
    def result(self) -> Result | None:
        state = self._state
        if state.turn != NOBODY:
            return None
        counts = [hand.bit_count() for hand in state.hands[: state.players]]
        return result_of(state, counts, self._adapter.lasting_wins)

    def legal_moves(self) -> list[Move]:
        """Those of the seat to move. A view also has its seat's moves out of turn."""
        return self._adapter.moves(self._legal, self._state)

    def play(self, move: str, seat: int | None = None) -> None:
        """Make a move, given as a `Move` or as typed, for the seat to move unless told."""
        state, adapter = self._state, self._adapter
        in_turn = seat is None or (type(seat) is int and seat == state.turn)
        action = adapter.actions.get(move) if in_turn and isinstance(move, str) else None
        if action is not None and self._legal >> action & 1:
            seat = state.turn
        else:
            seat, action, move = self._find(move, seat)
        self._legal = adapter.step(state, seat, action)
        self._steps.append((seat, action, move))

    def _find(self, typed: str, seat: int | None) -> Step:
        move, state, adapter = read_move(typed), self._state, self._adapter
        seat = state.turn if seat is None else self._origin.settings.seat(seat)
        if state.turn == NOBODY:
            raise IllegalMoveError("illegal.over")
        legal = self._legal if seat == state.turn else adapter.sight(state, seat).legal
        if (action := adapter.action_of(move, legal, state)) < 0:
            raise adapter.refusal(adapter.sight(state, seat), move)
        return seat, action, move

    def undo(self) -> None:
        """Take back the last move. Making it again brings the same chance."""
        if not self._steps:
            raise KolodaError("error.nothing_to_undo")
        self._rewind(self._steps[:-1])

    def _rewind(self, steps: list[Step]) -> None:
        state, actions = self._origin.start()
        for seat, action, _ in steps:
            actions = self._adapter.step(state, seat, action)
        self._state, self._steps, self._legal = state, steps, actions
        self._log: EventLog | None = None

    def copy(self) -> "Game":
        """A game that goes its own way from here, with the same chance to come."""
        twin = object.__new__(Game)
        twin._origin, twin._adapter, twin._legal = self._origin, self._adapter, self._legal
        twin._state, twin._steps = duplicate(self._state), self._steps.copy()
        twin._log = self._log and self._log.copy()
        twin.notes = deepcopy(self.notes) if self.notes else {}
        return twin

    __copy__ = copy

    def view(self, seat: int | None) -> View:
        """What this seat knows now; None is an onlooker. Later moves do not change it."""
        log = self._log
        if log is None or log.steps < len(self._steps):
            log = self._caught_up()
        elif type(seat) is int and seat >= 0 and seat in log.views:
            return log.views[seat]  # type: ignore[no-any-return]
        looker = NOBODY if seat is None else self._origin.settings.seat(seat)
        view: View | None = log.views.get(looker)
        if view is None:
            view = log.views[looker] = View(self._knowledge_of(log, looker))
        return view

    def _knowledge_of(self, log: EventLog, looker: int) -> SeatKnowledge:
        return SeatKnowledge(
            self._origin.settings,
            self._adapter.sight(self._state, looker),
            log.seen_by(looker),
            log.inherited + len(self._steps),
            self._steps[log.round_began :],
        )

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """What move number `since` and later ones did, with every card open. The deal is 0."""
        return events_of(self._caught_up().notes(since))

    def _caught_up(self) -> EventLog:
        if self._log is None:
            self._log = EventLog(self._origin)
        if self._log.steps < len(self._steps):
            self._log.catch_up(self._steps)
        return self._log

    def record(self) -> str:
        """TOML text that `koloda.load` replays to this game."""
        return write_record(self._origin, self._steps, self.notes)

    def draw(self, lang: str = "en", names: list[str] | None = None) -> str:
        """The table as text, with every hand open."""
        return text.draw(self._knowledge_of(self._caught_up(), NOBODY), lang, names, (), self.hands)

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Game {self.name}: {self.players} players, {len(self._steps)} moves>"
