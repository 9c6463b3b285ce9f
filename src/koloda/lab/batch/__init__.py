"""Thousands of games stepped in one call. docs/lab.md is the manual."""

import ctypes
import threading
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from koloda.bots import read_level
from koloda.engine.adapter import adapter_of
from koloda.engine.chance import Dice, load_seed
from koloda.engine.compiler import address_of_kernel
from koloda.engine.jit import kernel_for
from koloda.engine.layout import blank, structure
from koloda.engine.notes import Notebook
from koloda.engine.rules import read_settings
from koloda.engine.seeds import derive, read_seed
from koloda.engine.state import NOBODY, Public
from koloda.errors import IllegalMoveError, KolodaError, whole_number
from koloda.games import rules
from koloda.lab.batch.kernel import NO_ROW, SIGHTS, Job, Row, advance, choose
from koloda.lab.encoding import Encoding, encoder, encoding
from koloda.lab.encoding.known_cards import KnownCards
from koloda.lab.pointers import address, records

__all__ = ["Batch", "Step"]

MOST_GAMES = 2**20


class Step(NamedTuple):
    """A row for each game. The arrays are new at every step, and so can be kept."""

    observations: NDArray[np.int8]  # of the seat to move
    masks: NDArray[np.bool_]
    turns: NDArray[np.int64]
    rewards: NDArray[np.float32]  # a column a seat
    done: NDArray[np.bool_]  # the rewards are of a game that has ended; the rest, of the next


class Batch:
    """`size` games at like tables. Each is dealt again as soon as it ends."""

    def __init__(
        self,
        game: str,
        size: int = 1024,
        players: int | None = None,
        *,
        seed: int | None = None,
        dealer: int | None = None,
        **options: object,
    ) -> None:
        settings = read_settings(rules(game), players, dealer, options)
        self._game, adapter = settings.rules, adapter_of(settings.rules)
        self._size = whole_number("size", size, 1, MOST_GAMES)
        self._encoding = encoding(game, settings.players, **settings.options)
        self._lock = threading.Lock()  # kernels trust that an action, once checked, stays legal

        state = structure(adapter.kernel.State)
        self._undealt, self._dice = adapter.blank_state(settings), blank(Dice)
        self._states, _ = records(state, self._size)
        self._rows, self._first_row = records(structure(Row), self._size)
        _, self._first_known_cards = records(structure(KnownCards), self._size)
        self._sights, _ = records(adapter.sight_type, SIGHTS)
        in_hand = adapter.blank_state(settings)
        self._parts = [_part(part, in_hand) for part in (Public, Dice, Notebook)]

        self._job = job = blank(Job)
        job.size, job.state_size = self._size, ctypes.sizeof(state)
        job.cards = self._encoding.plan.cards
        job.states = address(self._states)
        job.undealt, job.sights = ctypes.addressof(self._undealt), address(self._sights)
        job.start, job.step, job.look = map(
            address_of_kernel, (adapter.start, adapter.step, adapter.look)
        )
        job.encode = address_of_kernel(encoder())
        self._begun = False  # whether the present deals have been shown
        self._deal(read_seed(seed))

    @property
    def size(self) -> int:
        return self._size

    @property
    def players(self) -> int:
        return self._encoding.players

    @property
    def encoding(self) -> Encoding:
        return self._encoding

    def reset(self, seed: int | None = None) -> Step:
        """With a seed, the games of that seed; without, the first deals and then ever new ones."""
        with self._lock:
            if seed is not None:
                self._deal(read_seed(seed))
            elif self._begun:
                self._deal(derive(self._seed, "reset"))
            self._begun = True
            return self._advance()

    def step(self, actions: ArrayLike) -> Step:
        """Make an action in each game. If any is illegal, none is made."""
        try:
            given = np.asarray(actions)
        except ValueError:  # rows of different lengths
            given = np.empty(0)
        if given.shape != (self._size,) or given.dtype.kind not in "iu":
            raise KolodaError("lab.error.actions", size=self._size)
        with self._lock:
            step, self._begun = self._advance(given.astype(np.int64)), True
        return step

    def choose(self, level: str = "random") -> NDArray[np.int64]:
        """What a `random` or a `casual` bot would do in each game."""
        if (name := read_level(level)) not in ("random", "casual"):
            raise KolodaError("lab.error.level", level=name)
        casually = name == "casual" and self._game.skill
        if casually and not self._job.advise:
            self._job.advise = address_of_kernel(adapter_of(self._game).advise)
        actions = np.empty(self._size, np.int64)
        with self._lock:
            _run(choose, self._job, self._first_row, self._dice, int(casually), address(actions))
        return actions

    def seed_of(self, row: int) -> int:
        """With it, `koloda.new` deals the game that is now in this row."""
        deal = int(self._rows["deal"][whole_number("row", row, 0, self._size - 1)])
        return self._seed >> 64 << 64 | deal

    def _deal(self, seed: int) -> None:
        self._seed, self._begun = derive(seed, "batch"), False
        load_seed(self._undealt, self._seed)
        load_seed(self._dice, derive(seed, "batch bots"))
        self._states["turn"] = NOBODY
        self._rows["deal"] = np.arange(-self._size, 0)
        self._advance()

    def _advance(self, actions: NDArray[np.int64] | None = None) -> Step:
        job, size, own = self._job, self._size, self._encoding
        step = Step(
            np.empty((size, own.size), np.int8),
            np.empty((size, len(own.actions)), np.bool_),
            np.empty(size, np.int64),
            np.zeros((size, own.players), np.float32),
            np.zeros(size, np.bool_),
        )
        job.actions = 0 if actions is None else address(actions)
        job.observations, job.masks, job.turns, job.rewards, job.done = map(address, step)
        row = _run(advance, job, self._first_row, self._first_known_cards, own.plan, *self._parts)
        if actions is not None and row != NO_ROW:
            raise IllegalMoveError("lab.error.row", row=row, action=int(actions[row]))
        return step

    def __reduce__(self) -> NoReturn:
        """A copy would hold this one's addresses."""
        raise KolodaError("lab.error.copy")

    def __repr__(self) -> str:
        return f"<Batch of {self._game.name}: {self._size} games, {self.players} players>"


def _part(part: type, record: Any) -> Any:
    """The fields of one of a record's classes, as a record on the same bytes."""
    first = structure(part)._fields_[0][0]
    return structure(part).from_buffer(record, getattr(type(record), first).offset)


def _run(function: Any, *arguments: object) -> int:
    return kernel_for(function, None, *arguments)(*arguments)
