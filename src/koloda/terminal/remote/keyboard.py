"""Typed lines, read on a thread so that the table can be heard meanwhile."""

import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from koloda.terminal.remote.connection import Incoming


class Keyboard:
    def __init__(self, inbox: SimpleQueue[Incoming]) -> None:
        self._inbox = inbox
        self._wanted = threading.Semaphore(0)
        self._reading = False
        threading.Thread(target=self._read, daemon=True).start()

    def want(self) -> None:
        """Read one line. A script's lines thus wait for their questions."""
        if not self._reading:
            self._reading = True
            self._wanted.release()

    def got(self) -> None:
        self._reading = False

    def _read(self) -> None:
        while self._wanted.acquire():
            line = b""
            with suppress(OSError, ValueError, AttributeError):
                # Unbuffered: a thread that holds the buffer's lock would upset Python's exit.
                line = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer).readline()
            if not line:
                return self._inbox.put(Incoming("closed"))
            self._inbox.put(Incoming("line", line.decode(sys.stdin.encoding, "replace")))
        return None
