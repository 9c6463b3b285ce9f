"""Every move of many games between `random` and `casual` bots, an array at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from koloda.engine.chance import Dice
from koloda.engine.layout import blank
from koloda.engine.rules import Settings
from koloda.lab.batch.rows import Rows, run
from koloda.lab.batch.transcript_kernel import NUMBERS, Transcript, transcribe
from koloda.lab.pointers import address


class Moves(NamedTuple):
    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    numbers: dict[str, NDArray[np.int64]]  # by the names of `NUMBERS`


class Transcriber(Rows):
    """It deals the games that a `Batch` of this seed does, in the order of their numbers."""

    def __init__(self, settings: Settings, games: int, casual_seats: int, seed: int) -> None:
        super().__init__(settings, 1)
        self._clear(seed)
        self._transcript, self._bots_dice = blank(Transcript), blank(Dice)
        self._transcript.games, self._transcript.casual = games, casual_seats
        if casual_seats:
            self._load_advice()

    def take(self, most: int) -> Moves:
        """The next moves: fewer only when the games have run out."""
        job, transcript, own = self._job, self._transcript, self._encoding
        observations = np.empty((most, own.size), np.int8)
        masks = np.empty((most, len(own.actions)), np.bool_)
        numbers = np.empty((most, len(NUMBERS)), np.int64)
        job.observations, job.masks = address(observations), address(masks)
        transcript.room, transcript.numbers = most, address(numbers)
        game, dice = (self._first_row, self._first_known_cards), (self._dice, self._bots_dice)
        count = run(transcribe, job, transcript, *game, own.plan, *dice, *self._parts)
        columns = dict(zip(NUMBERS, numbers[:count].T, strict=True))
        return Moves(observations[:count], masks[:count], columns)
