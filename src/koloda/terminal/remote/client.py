"""What a person and a bot do alike at a server's table: sit down, listen, and come back."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from queue import Empty, SimpleQueue

from koloda.engine.game import View
from koloda.errors import KolodaError
from koloda.moves import Move
from koloda.terminal.console.screen import Screen
from koloda.terminal.remote.address import Address
from koloda.terminal.remote.connection import Connection, Incoming, Message
from koloda.terminal.remote.narrator import Narrator
from koloda.terminal.remote.state import Deal, State, read_state

_TRY_AGAIN = ("too_fast", "unavailable")
_LONGEST_SPEECH = 300


class Client(ABC):
    def __init__(self, screen: Screen, address: Address, token: str, name: str | None) -> None:
        """With no `name`, not even an empty one, the client only watches."""
        self.screen = screen
        self.inbox: SimpleQueue[Incoming] = SimpleQueue()
        self.connection = Connection(address, token, screen.lang, self.inbox)
        self.narrator = Narrator(screen)
        self.state: State | None = None
        self.gone = False
        self._watching = name is None
        self._sit_as = name
        self._dropped = False
        self._shuffled: str | None = None
        self._seen_open: set[int] = set()
        self._finished: set[int] = set()

    def run(self, deals: int | None) -> None:
        """Until the client goes; after `deals` deals, they stand up."""
        self.connection.open()
        try:
            while not self.gone:
                self._handle(self._next_incoming())
                if self.gone or not self.state or not self.inbox.empty():
                    continue
                self.narrator.report(self.state)
                if not (self.connection.busy or self._dropped):
                    self._respond(self.state, deals)
        finally:
            self.connection.close()

    @abstractmethod
    def act(self, state: State) -> None:
        """Nothing is on its way to or from the table: do what this state calls for."""

    @abstractmethod
    def refused(self, sent: Message, code: str, text: str) -> None: ...

    def typed(self, incoming: Incoming) -> None:  # noqa: B027
        """A line from the keyboard, or its end."""

    def move(self, deal: Deal, view: View, moves: Sequence[Move]) -> None:
        self.connection.send("move", deal=deal.number, round=view.round, moves=list(moves))

    def _next_incoming(self) -> Incoming:
        while True:
            try:
                return self.inbox.get(timeout=0.5)  # on Windows, Ctrl-C cannot end a longer wait
            except Empty:
                continue

    def _respond(self, state: State, deals: int | None) -> None:
        deal = state.deal
        if state.mine:
            self._sit_as = None  # and so whoever is sent from their seat stays up
        if deals and len(self._finished) >= deals:
            if state.mine:
                self.connection.send("leave")
            self.gone = not state.mine
        elif self._sit_as is not None and "sit" in state.can:
            self.connection.send("sit", name=self._sit_as)
        elif deal and deal.commitment not in (None, self._shuffled):
            self._shuffled = deal.commitment
            self.connection.send("entropy", commitment=deal.commitment, value=secrets.token_hex(32))
        else:
            self.act(state)

    def _handle(self, incoming: Incoming) -> None:
        match incoming.kind:
            case "message":
                self._message(incoming.content)
            case "failed":
                raise incoming.content
            case "dropped":
                if not self._dropped:
                    self.screen.say("terminal.join.dropped", "yellow")
                self._dropped = True
            case _:
                self.typed(incoming)

    def _message(self, message: Message) -> None:
        text = str(message.get("text"))[:_LONGEST_SPEECH]
        if not isinstance(message.get("id"), str | None):
            raise KolodaError("terminal.error.garbled")
        match message.get("type"):
            case "state":
                self._new_state(read_state(message))
            case "ack":
                sent = self.connection.settle(message)
                self.gone |= sent is not None and sent["type"] == "leave"
            case "error":
                self._error(self.connection.settle(message), str(message.get("code")), text)
            case "returned":
                self.screen.line(text, "yellow", indent=2)
            case "said":
                name = str(message.get("name"))[:_LONGEST_SPEECH]
                self.screen.line(f"{name}: {text}", "italic cyan", indent=2)

    def _new_state(self, state: State) -> None:
        if self._dropped:
            self.screen.say("terminal.join.back", "yellow")
        before = self.state and self.state.deal
        if self.state and before and before.over and state.deal and not state.deal.over:
            self.narrator.report(self.state)  # lest a quick next deal hide how this one ended
        self.state, self._dropped = state, False
        self.narrator.note(state)
        deal = state.deal
        if deal and not deal.over and (deal.playing or self._watching):
            self._seen_open.add(deal.number)
        elif deal and deal.over and deal.number in self._seen_open:
            self._finished.add(deal.number)

    def _error(self, sent: Message | None, code: str, text: str) -> None:
        if sent is None:
            if self.state is None:
                raise KolodaError("terminal.error.server", text=text)
            self.screen.line(text, "yellow")
        elif code in _TRY_AGAIN:
            time.sleep(1)
            self.connection.send(sent["type"], **sent)
        elif sent["type"] == "sit":
            raise KolodaError("terminal.error.server", text=text)
        elif sent["type"] != "entropy":  # which may simply have come too late
            self.refused(sent, code, text)
