"""Thousands of games stepped in one call. docs/lab.md is the manual."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from koloda.bots import read_level
from koloda.engine.chance import Dice, load_seed
from koloda.engine.compiler import compile_kernel
from koloda.engine.layout import blank, structure
from koloda.engine.notes import Notebook
from koloda.engine.seeds import derive, read_seed
from koloda.engine.state import NOBODY, Public
from koloda.errors import IllegalMoveError, KolodaError, whole_number
from koloda.games import rules
from koloda.lab.batch.kernel import Job, Row, advance, choose
from koloda.lab.encoding import Encoding, encoder, encoding
from koloda.lab.encoding.recall import Recall
from koloda.lab.raw import byte_rows, code_of, records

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
        settings = rules(game)._settings(players, dealer, options)
        self._game, adapter = settings.rules, settings.rules._adapter
        self._size = whole_number("size", size, 1, MOST_GAMES)
        self._encoding = encoding(game, settings.players)
        self._lock = threading.Lock()  # kernels trust that an action, once checked, stays legal

        state = structure(adapter.kernel.State)
        self._undealt, self._dice = adapter.blank_state(settings), blank(Dice)
        self._states, _ = records(state, self._size)
        self._rows, self._first_row = records(structure(Row), self._size)
        _, self._first_recall = records(structure(Recall), self._size)
        self._sight, in_hand = adapter._sight(), adapter.blank_state(settings)
        self._parts = [_part(part, in_hand) for part in (Public, Dice, Notebook)]

        self._job = job = blank(Job)
        job.size, job.state_size = self._size, ctypes.sizeof(state)
        job.states = self._states.ctypes.data
        job.undealt, job.sight = ctypes.addressof(self._undealt), ctypes.addressof(self._sight)
        job.start, job.step, job.look = map(code_of, (adapter.start, adapter.step, adapter.look))
        job.encode = code_of(encoder())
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
            return self._advance(playing=False)

    def step(self, actions: ArrayLike) -> Step:
        """Make an action in each game. If any is illegal, none is made."""
        with self._lock:
            self._rows["action"] = self._checked(actions)
            self._begun = True
            return self._advance(playing=True)

    def choose(self, level: str = "random") -> NDArray[np.int64]:
        """What a `random` or a `casual` bot would do in each game."""
        if (name := read_level(level)) not in ("random", "casual"):
            raise KolodaError("lab.error.level", level=name)
        casually = name == "casual" and self._game.skill
        if casually and not self._job.advise:
            self._job.advise = code_of(self._game._adapter.advise)
        with self._lock:
            _run(choose, self._job, self._first_row, self._dice, int(casually))
            return self._rows["action"].astype(np.int64)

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
        self._advance(playing=False)

    def _advance(self, playing: bool) -> Step:
        job, rows, own = self._job, self._rows, self._encoding
        observations, masks = byte_rows(job.size, own.size), byte_rows(job.size, len(own.actions))
        job.playing, job.observations = playing, observations.ctypes.data
        job.masks = masks.ctypes.data
        _run(advance, job, self._first_row, self._first_recall, own._plan, *self._parts)

        done = rows["done"] != 0
        over = np.flatnonzero(done)
        losers = rows["losers"][over, None]
        rewards = np.zeros((job.size, own.players), np.float32)
        rewards[over] = (1 - 2 * (losers >> np.arange(own.players) & 1)) * (losers != 0)
        turns = rows["turn"].astype(np.int64)
        return Step(observations, masks.view(np.bool_), turns, rewards, done)

    def _checked(self, given: ArrayLike) -> NDArray[np.int64]:
        try:
            array = np.asarray(given)
        except ValueError:
            array = np.empty(0)
        if array.shape != (self._size,) or array.dtype.kind not in "iu":
            raise KolodaError("lab.error.actions", size=self._size)
        actions = array.astype(np.int64)
        # NumPy shifts every bit out if the count is negative or too large.
        legal = self._rows["legal"] >> actions & 1
        if not legal.all():
            row = int(legal.argmin())
            raise IllegalMoveError("lab.error.row", row=row, action=int(array[row]))
        return actions

    def __reduce__(self) -> NoReturn:
        """A copy would hold this one's addresses."""
        raise KolodaError("lab.error.copy")

    def __repr__(self) -> str:
        return f"<Batch of {self._game.name}: {self._size} games, {self.players} players>"


def _part(part: type, record: Any) -> Any:
    """The fields of one of a record's classes, as a record on the same bytes."""
    first = structure(part)._fields_[0][0]
    return structure(part).from_buffer(record, getattr(type(record), first).offset)


def _run(function: Any, *arguments: object) -> None:
    _kernel(function, *map(type, arguments))(*arguments)


@cache
def _kernel(function: Any, *kinds: type) -> Callable[..., int]:
    return compile_kernel(function, None, *kinds, nogil=True)
