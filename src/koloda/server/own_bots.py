"""The bots that the server's owner has named. A table knows each as one more level."""

import asyncio
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from koloda.bots import LEVELS
from koloda.engine.seeds import derive
from koloda.lab.own_bots import BotProcess, OwnBot
from koloda.locales import Phrase
from koloda.table.core.autoplay import GIVES_WAY
from koloda.table.core.commands import AskBot
from koloda.table.protocol.fields import Level
from koloda.table.runtime.bots import SearchBudget, choose, levels_asked
from koloda.table.state import Moves, State

_THREADS = 8  # apart from those of the levels, which a bot that hangs would hold up


class OwnBots:
    def __init__(self, specs: Mapping[str, str], lang: str = "en") -> None:
        """`specs` are by level. From now on a request may name those levels, and no other code."""
        self._processes = {level: BotProcess(spec) for level, spec in specs.items()}
        self._threads, self._lang = ThreadPoolExecutor(_THREADS, "own bot"), lang
        self._closed = False
        Level.choices = (*LEVELS, *specs)

    def close(self) -> None:
        Level.choices, self._closed = LEVELS, True
        for process in self._processes.values():
            process.close()

    def are_asked(self, state: State, ask: AskBot) -> bool:
        return any(level not in LEVELS for level in levels_asked(state, ask))

    async def choose(self, state: State, ask: AskBot) -> Moves:
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, self._choose, state, ask
        )

    def _choose(self, state: State, ask: AskBot) -> Moves:
        """A seat whose bot fails, or is no longer named, is `casual`'s for the rest of the deal."""
        assert state.deal and state.game
        levels = {at: seat.level for at, seat in enumerate(state.deal.seats) if seat.level}
        seated = {
            at: OwnBot(self._processes[level], derive(state.game.seed, f"own {at}"), self._report)
            for at, level in levels.items()
            if level in self._processes
        }
        moves = choose(state, ask, SearchBudget(), seated)
        own = [at for at, level in levels.items() if level not in LEVELS]
        return moves + [(at, GIVES_WAY) for at in own if at not in seated or seated[at].failed]

    def _report(self, message: Phrase) -> None:
        """For its author, and so not to the log, which would cut the cards out of it."""
        if not self._closed:
            line = "".join(c if c.isprintable() else "?" for c in message.say(self._lang))
            print(line, file=sys.stderr, flush=True)
