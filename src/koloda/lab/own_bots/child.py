"""The process of a user's bot: pickled questions come in, and lines of JSON go out."""

import json
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from queue import SimpleQueue
from typing import IO, Any

from koloda.bots import Bot
from koloda.bots.loading import maker, users_code
from koloda.engine.game import View
from koloda.errors import KolodaError, quoted
from koloda.locales import LANGUAGES
from koloda.moves import read_move

_SEATS_KEPT = 256  # past these, the bot that has waited longest is made again when next asked


def _move(player: Bot, method: str, view: View) -> str | None:
    with users_code():
        chosen: Any = getattr(player, method)(view) if hasattr(player, method) else None
    if chosen is None and method == "interject":
        return None
    try:
        if refusal := view.refusal(chosen):
            raise refusal
    except KolodaError as error:
        raise error.within("terminal.error.bot.move", move=quoted(chosen)) from None
    return str(read_move(chosen))


def _listen(pipe: IO[bytes], questions: SimpleQueue[Any]) -> None:
    """In a thread, so that a bot that hangs still ends with its parent."""
    with suppress(Exception):
        while True:
            questions.put(pickle.load(pipe))
    os._exit(0)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent's to deal with
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # the bot may read and print what it likes
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    questions: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(asked, questions), daemon=True).start()
    seated: Callable[[int], Bot] | None = None
    while True:
        question = questions.get()
        answer: dict[str, object] = {"move": None}
        try:
            if seated is None:
                seated = lru_cache(_SEATS_KEPT)(maker(question))
                seated(0)
            else:
                method, seed, view = question
                answer["move"] = _move(seated(seed), method, view)
        except KolodaError as error:
            answer = {"failed": {lang: error.say(lang) for lang in LANGUAGES}}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    _serve()
