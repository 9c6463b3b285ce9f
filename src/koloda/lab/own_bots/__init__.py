"""A user's bot at a live table. It has a process of its own, so nothing it does stops the game."""

import json
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from koloda.bots import bot
from koloda.bots.loading import patience
from koloda.errors import KolodaError
from koloda.locales import Phrase

if TYPE_CHECKING:
    from koloda.engine.game import View

_LOADING = 120.0  # seconds, for its imports and its weights


class BotProcess:
    """Every seat that one `module:Class` plays. A process that has been lost is started again."""

    def __init__(self, spec: str) -> None:
        """A bot that cannot be made is refused now."""
        self.spec, self._seconds = spec, patience()
        self._lock, self._closed = threading.Lock(), False
        self._child: subprocess.Popen[bytes] | None = None
        try:
            self._start()
        except KolodaError as error:
            raise error.within("error.bot.loading", name=spec) from None

    def ask(self, method: str, seed: int, view: "View") -> str | None:
        """A legal move of the bot that was made with this seed; from `interject`, maybe none."""
        with self._lock:
            if self._child is None:
                self._start()
            move: str | None = self._exchange((method, seed, view), self._seconds)
        if (move is not None or method == "choose") and view.refusal(move):  # type: ignore[arg-type]
            raise KolodaError("error.bot.ended")  # its own process has checked, so that is broken
        return move

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.kill()  # which frees the lock, if the bot is thinking
        with self._lock:
            self._stop()

    def _start(self) -> None:
        if self._closed:
            raise KolodaError("error.bot.ended")
        command = [sys.executable, "-P", "-m", f"{__name__}.child"]
        try:
            self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise KolodaError("terminal.error.bot.failed", why=error) from error
        try:
            self._exchange(self.spec, max(_LOADING, self._seconds))
        except BaseException:
            self._stop()
            raise

    def _stop(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:
                child.kill()

    def _exchange(self, question: object, seconds: float) -> Any:
        child = self._child
        assert child and child.stdin and child.stdout
        late = threading.Event()

        def give_up() -> None:
            late.set()
            child.kill()

        timer = threading.Timer(seconds, give_up)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(question, child.stdin)
            child.stdin.flush()
            answer = json.loads(child.stdout.readline())
        except (OSError, ValueError):
            self._stop()
            key = "error.bot.slow" if late.is_set() else "error.bot.ended"
            raise KolodaError(key, seconds=f"{seconds:g}") from None
        except BaseException:  # or its answer would be taken for that of the next question
            self._stop()
            raise
        finally:
            timer.cancel()
        if "failed" in answer:
            raise KolodaError("error.bot.said", why=_Said(answer["failed"]))
        return answer["move"]


class _Said(dict[str, str]):
    """A refusal that has come from the other process, in each language."""

    def say(self, lang: str = "en") -> str:
        return self.get(lang, self["en"])


class OwnBot:
    """One seat in one deal. Once the user's bot has failed, `casual` plays on in its place."""

    def __init__(self, process: BotProcess, seed: int, report: Callable[[Phrase], None]) -> None:
        self.failed = False
        self._process, self._seed, self._report = process, seed, report

    def choose(self, view: "View") -> Any:
        return self._ask("choose", view)

    def interject(self, view: "View") -> Any:
        return self._ask("interject", view)

    def _ask(self, method: str, view: "View") -> Any:
        if not self.failed:
            try:
                return self._process.ask(method, self._seed, view)
            except KolodaError as error:
                self.failed = True
                self._report(Phrase("bot.gave_way", name=self._process.spec, reason=error))
        return getattr(bot("casual", self._seed), method)(view)
