"""One connection to a table, and the answers to it that store nothing."""

from collections.abc import Awaitable, Callable, Collection
from math import inf

from koloda.locales import say
from koloda.moves import Move
from koloda.table import ids
from koloda.table.core.holdups import kept_waiting
from koloda.table.core.seating import own_place
from koloda.table.errors import Refusal
from koloda.table.names import name_of
from koloda.table.phrases import NUDGE, REACTIONS, text_of
from koloda.table.protocol import answers, requests
from koloda.table.state import Lobby, Returned, State
from koloda.table.views.frame import awaited
from koloda.table.views.picks import preview
from koloda.table.views.reader import Reader

_PHRASES_APART, _NUDGES_APART = 1.0, 5.0  # seconds


class Connection:
    def __init__(
        self, reader: Reader, send: Callable[[answers.Answer], None], close: Callable[[], None]
    ) -> None:
        """`send` never waits. After `close`, the client connects again."""
        self.reader, self.who, self.send, self.close = reader, reader.who, send, close
        self.imposed_name: str | None = None  # in place of any that it asks for
        self.muted: Collection[str] = ()  # public ids
        self.check_seat: Callable[[Lobby], Awaitable[None]] | None = None  # it may refuse a `sit`
        self._spoke_at = self._nudged_at = -inf

    def answer(self, state: State, query: requests.Query, now: float) -> None:
        match query:
            case requests.Ping():
                return self.send(answers.Pong())
            case requests.Preview():
                if not (state.deal and state.deal.in_play and state.game):
                    raise Refusal("outdated", "deal")
                found = preview(state.game.view(self.reader.seat_in(state.deal)), query.moves)
                return self.send(answers.Previewed(query.id or None, [*query.moves], **found))
            case requests.Lang():
                self.reader.read_in(str(query.lang))
            case requests.Look():
                self.reader.look(state.deal, query.seat)
        return self.send(self.reader.show(state, now))

    def refuse(self, refusal: Refusal, message_id: str | None = None) -> None:
        self.send(answers.Error(message_id, refusal.code, refusal.say(self.reader.lang)))

    def speaker(self, state: State, message: requests.Say, now: float) -> str:
        """The player in whose name it may say something now."""
        seat = state.lobby.seats[own_place(state.lobby, self.who, message.seat)]
        if now - self._spoke_at < _PHRASES_APART:
            raise Refusal("too_fast", "too_fast")
        self._spoke_at = now
        return seat.player or ""

    def nudger(self, state: State, now: float) -> str:
        """The player in whose name it may nudge now."""
        seat = state.lobby.seats[own_place(state.lobby, self.who)]
        if not kept_waiting(state, self.who):
            raise Refusal("refused", "no_nudge")
        if now - self._nudged_at < _NUDGES_APART:
            raise Refusal("too_fast", "too_fast")
        self._nudged_at = now
        return seat.player or ""

    def tell_phrase(self, state: State, player: str, phrase: str) -> None:
        lang, wait, slow = self.reader.lang, state.held_up, awaited(state)
        if phrase == NUDGE and slow:
            text = say("table.phrase.nudge.by_name", lang, name=name_of(slow, lang))
        else:
            text = text_of(phrase, lang)
        to_you = phrase == NUDGE and wait is not None and wait.who == self.who
        for seat in state.lobby.seats:
            if seat.player == player and ids.public_id(seat.owner or "") not in self.muted:
                name, emoji = name_of(seat, lang), REACTIONS.get(phrase)
                self.send(answers.Said(player, name, phrase, text, emoji, to_you))

    def hand_back(self, state: State, returned: Returned) -> None:
        if (seat := self.reader.seat_in(state.deal)) in returned:
            cards = [Move(move) for move in returned[seat]]
            text = say("table.returned", self.reader.lang, cards=cards)
            self.send(answers.Returned(seat, returned[seat], text))
