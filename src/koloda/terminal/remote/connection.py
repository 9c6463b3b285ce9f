"""A connection to a table that reconnects, and sends again whatever had no answer."""

import json
import secrets
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from koloda.errors import KolodaError
from koloda.terminal.remote.address import Address

PROTOCOL = 1
_FINAL = (4400, 4404)  # close codes
_BUSY = (429, 503)  # HTTP statuses
_LARGEST_STATE = 32 * 2**20  # a view of a long game of Drunkard remembers every trick
_FIRST_WAIT, _LONGEST_WAIT = 0.25, 5.0

Message = dict[str, Any]


class Incoming(NamedTuple):
    """`kind` is "message", "dropped" or "failed"; or from the keyboard, "line" or "closed"."""

    kind: str
    content: Any = None


class Connection:
    def __init__(
        self, address: Address, token: str, lang: str, inbox: SimpleQueue[Incoming]
    ) -> None:
        self._address = address
        self._inbox = inbox
        self._hello = {
            "type": "hello",
            "protocol": PROTOCOL,
            "token": token,
            "lang": lang,
            "packed": True,
        }
        self._unanswered: dict[str, Message] = {}
        self._socket: ClientConnection | None = None
        self._lock = threading.Lock()  # so that messages go in the order they were sent
        self._closed = threading.Event()
        self._heard = False
        self._wait = _FIRST_WAIT

    def open(self) -> None:
        threading.Thread(target=self._keep_connected, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if socket := self._socket:
            socket.close()

    def send(self, kind: str, /, **fields: object) -> None:
        message: Message = {**fields, "type": kind, "id": secrets.token_hex(8)}
        with self._lock:
            self._unanswered[message["id"]] = message
            if self._socket:
                with suppress(ConnectionClosed):
                    self._socket.send(json.dumps(message))

    def tell(self, kind: str) -> None:
        """What is not stored, and so is not worth sending again."""
        with self._lock, suppress(ConnectionClosed):
            if self._socket:
                self._socket.send(json.dumps({"type": kind}))

    def settle(self, answer: Message) -> Message | None:
        """The message that an `ack` or an `error` answers."""
        with self._lock:
            return self._unanswered.pop(answer.get("id") or "", None)

    @property
    def busy(self) -> bool:
        return bool(self._unanswered)

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            try:
                self._listen()
            except KolodaError as error:
                return self._inbox.put(Incoming("failed", error))
            except (OSError, WebSocketException, ImportError, ValueError) as error:
                if failure := self._fatal(error):
                    return self._inbox.put(Incoming("failed", failure))
            with self._lock:
                if self._socket:
                    self._socket = None
                    self._inbox.put(Incoming("dropped"))
            self._closed.wait(self._wait)
            self._wait = min(2 * self._wait, _LONGEST_WAIT)
        return None

    def _fatal(self, error: Exception) -> KolodaError | None:
        """A table that has answered once is waited for; one that never has is a wrong link."""
        final = isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code in _FINAL
        if self._heard and not final:
            return None
        if isinstance(error, InvalidStatus) and error.response.status_code in _BUSY:
            return KolodaError("terminal.error.busy", link=self._address.link)
        key = "unreachable" if isinstance(error, OSError | ImportError) else "no_table"
        why = getattr(error, "strerror", None) or error
        return KolodaError(f"terminal.error.{key}", link=self._address.link, why=why)

    def _listen(self) -> None:
        with connect(
            self._address.socket,
            proxy=None if self._address.nearby else True,
            max_size=_LARGEST_STATE,
            close_timeout=1,
        ) as socket:
            with self._lock:
                for message in (self._hello, *self._unanswered.values()):
                    socket.send(json.dumps(message))
                self._socket = socket
            while True:
                message = _read(socket.recv())
                self._inbox.put(Incoming("message", message))
                self._heard = True
                if message.get("type") == "state":  # one that only refuses is asked ever less often
                    self._wait = _FIRST_WAIT


def _read(frame: str | bytes) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(frame), dict):
            return message
    raise KolodaError("terminal.error.garbled")
