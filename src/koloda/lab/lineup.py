"""The bots of a simulation, a seat each: levels, or a user's own."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from koloda.bots import Bot, bot, prepare, read_level
from koloda.bots.loading import is_level, maker, name_of_bot, patience
from koloda.engine.game import Game
from koloda.engine.interface import length_of
from koloda.engine.position import read_list
from koloda.engine.rules import Rules
from koloda.engine.seeds import derive
from koloda.errors import KolodaError
from koloda.locales import Phrase
from koloda.turns import BotError, play_out


def read_bots(bots: object, players: int) -> "Lineup":
    """One for all the seats, or one for each."""
    one = isinstance(bots, str) or callable(bots) or hasattr(bots, "choose")
    entries = [bots] * players if one else read_list("bots", bots)
    if len(entries) != players:
        raise KolodaError("error.bot.count", players=players, bots=len(entries))
    return Lineup(tuple(entry if _is_own(entry) else read_level(entry) for entry in entries))


def _is_own(entry: object) -> bool:
    if isinstance(entry, str):
        return not is_level(entry)
    return callable(entry) or hasattr(entry, "choose")


@dataclass(frozen=True)
class Lineup:
    entries: tuple[Any, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(name_of_bot, self.entries))

    @cached_property
    def has_own(self) -> bool:
        return any(map(_is_own, self.entries))

    @cached_property
    def _makers(self) -> dict[int, Callable[[int], Bot]]:
        """Of the user's own, by seat."""
        found = {id(entry): entry for entry in self.entries if _is_own(entry)}
        made = {key: maker(entry) for key, entry in found.items()}
        return {seat: made[id(own)] for seat, own in enumerate(self.entries) if id(own) in made}

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self.entries,)

    def is_compiled(self, rules: Rules) -> bool:
        """Whether whole games are played inside a kernel."""
        return not self.has_own and (not rules.skill or set(self.names) <= {"random", "casual"})

    def casual_seats(self, rules: Rules) -> int:
        return rules.skill * sum((name == "casual") << seat for seat, name in enumerate(self.names))

    def prepare(self, rules: Rules) -> None:
        """Compile the levels, and find the others."""
        levels = {name for seat, name in enumerate(self.names) if seat not in self._makers}
        for level in {"casual", *levels}:
            prepare(rules.name, level)

    def play(self, game: Game, seed: int, number: int) -> None:
        """Game `number` of a seed, to its end. A bot that fails ends the run."""
        if not self.has_own:
            return self._play(game, seed, number)
        # In a thread that can be left behind, since nothing can stop a bot that hangs.
        done: Future[None] = Future()

        def play() -> None:
            try:
                self._play(game, seed, number)
                done.set_result(None)
            except BaseException as error:
                done.set_exception(error)

        threading.Thread(target=play, daemon=True).start()
        seconds, moves, since = patience(), 0, time.monotonic()
        while not wait([done], min(seconds, 0.2)).done:
            if length_of(game) != moves:
                moves, since = length_of(game), time.monotonic()
            elif time.monotonic() - since > seconds and (seat := game.turn) is not None:
                why = Phrase("error.bot.slow", seconds=f"{seconds:g}")
                suspect = seat if seat in self._makers else next(iter(self._makers))
                raise self._failure(suspect, number, why)
        return done.result()

    def _play(self, game: Game, seed: int, number: int) -> None:
        bots = []
        for seat, entry in enumerate(self.entries):
            own = derive(seed, f"bot {number} {seat}")
            bots.append(self._makers[seat](own) if seat in self._makers else bot(entry, own))
        try:
            play_out(game, bots)
        except BotError as error:
            raise self._failure(error.seat, number, error.reason) from error.__cause__

    def _failure(self, seat: int, number: int, why: Phrase) -> KolodaError:
        return KolodaError("lab.error.own_bot", name=self.names[seat], game=number + 1, reason=why)
