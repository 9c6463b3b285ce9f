"""A table with people at it. Changes go one at a time: drafted, stored, and only then shown."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from koloda.bots import LEVELS
from koloda.errors import KolodaError
from koloda.locales import say
from koloda.moves import Move
from koloda.table import autoplay, commands, dealing, messages, pace, picks, playing
from koloda.table.draft import Draft, Room
from koloda.table.guest import Guest
from koloda.table.journal import Change, Journal, Kernels, Overtaken, Saved, StoreError
from koloda.table.messages import Message
from koloda.table.names import name_of
from koloda.table.phrases import REACTIONS, text_of
from koloda.table.refusals import Refusal
from koloda.table.seating import own_place
from koloda.table.showing import show
from koloda.table.state import Deal

if TYPE_CHECKING:
    from koloda.engine.game import Game

log = logging.getLogger(__name__)

_LOADING = 8.0  # seconds that someone coming back waits for the cards before being told why
_RETRY = 1.0
_SAYING = 1.0


class Table:
    def __init__(self, saved: Saved, journal: Journal, kernels: Kernels) -> None:
        self.state, self.version = saved.state, saved.version
        self.guests: list[Guest] = []
        self.closed = False
        self._journal, self._kernels = journal, kernels
        self._game: Game | None = None
        self._lock = asyncio.Lock()
        self._loaded, self._stirred = asyncio.Event(), asyncio.Event()
        self._step: autoplay.Step | None = None
        self._position: object = None
        self._since = monotonic()  # when the table reached that position
        self._host_left: float | None = None
        self._host_gone = self._ready = False
        self._driver = asyncio.create_task(self._drive(saved))

    async def join(self, guest: Guest) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOADING):
                await self._loaded.wait()
        if self.closed:
            guest.dismiss()
            return
        async with self._lock:
            self.guests.append(guest)
            hands = self.state.deal.hands if self.state.deal else []
            if any(hand.stand_in and hand.owner == guest.who for hand in hands):
                draft = self._draft()
                playing.take_seats_back(draft, guest.who)
                with suppress(StoreError):
                    await self._commit(draft)
                    return
            self._show_all()

    def part(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self._show_all()

    def close(self) -> None:
        """Nothing is lost: whoever comes back finds the table as it was stored."""
        self.closed = True
        self._driver.cancel()
        self._loaded.set()
        guests, self.guests = self.guests, []
        for guest in guests:
            guest.dismiss()

    async def hear(self, guest: Guest, text: str | bytes) -> None:
        message_id = None
        try:
            sent = messages.parse(text)
            message_id = messages.id_of(sent)
            message = messages.read(sent)
            if message["type"] in commands.COMMANDS:
                await self._obey(guest, message)
                guest.send({"type": "ack", "id": message_id})
            else:
                self._answer(guest, message)
        except (Refusal, StoreError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal("unavailable", "store")
            guest.send({"type": "error", "id": message_id} | refusal.to_dict(guest.lang))

    # Stored changes

    async def _obey(self, guest: Guest, message: Message) -> None:
        await self._loaded.wait()
        async with self._lock:
            if self.closed:
                raise Overtaken
            if await self._journal.has_receipt(self.state.id, guest.who, message["id"]):
                return
            deal = self.state.deal
            if deal and message["type"] in commands.IN_A_DEAL and message.get("seat") is None:
                message["seat"] = guest.seat_in(deal)
            draft = self._draft()
            commands.obey(draft, guest.who, message)
            await self._commit(draft, (guest.who, message["id"]))

    def _draft(self) -> Draft:
        return Draft(self.state.copy(), self._game and self._game.copy(), self._room())

    async def _commit(self, draft: Draft, receipt: tuple[str, str] | None = None) -> None:
        if draft.cards and draft.cards.turn is None and draft.deal.outcome is None:
            await asyncio.to_thread(dealing.finish, draft)
        draft.state.private_changes += draft.private
        version, sender = self.version + 1, receipt and receipt[0]
        change = Change(version, self.state, draft.state, draft.made, draft.record, receipt)
        try:
            await self._journal.save(change)
        except Overtaken:
            self.close()
            raise
        self.state, self._game, self.version = draft.state, draft.cards, version
        self._plan()
        for guest in sorted(self.guests, key=lambda guest: guest.who == sender):  # others first
            if guest.who == sender or not draft.private:
                self._show(guest)
        for seat, moves in draft.returned.items():
            for guest in self.guests:
                if guest.seat_in(draft.deal) == seat:
                    text = say("table.returned", guest.lang, cards=[Move(move) for move in moves])
                    guest.send({"type": "returned", "seat": seat, "moves": moves, "text": text})

    # Messages that store nothing

    def _answer(self, guest: Guest, message: Message) -> None:
        deal = self.state.deal
        match message["type"]:
            case "ping":
                guest.send({"type": "pong"})
            case "say":
                self._say(guest, message)
            case "lang":
                guest.lang, guest.told = message["lang"], None
                self._show(guest)
            case "look":
                if not deal or message["seat"] not in (None, *deal.seats_of(guest.who)):
                    raise Refusal("forbidden", "not_yours")
                guest.looking, guest.told = (deal.number, message["seat"]), None
                self._show(guest)
            case "preview":
                if not (deal and deal.in_play and self._game):
                    raise Refusal("outdated", "deal")
                found = picks.preview(self._game.view(guest.seat_in(deal)), message["moves"])
                asked = {"type": "preview", "id": message.get("id"), "picked": message["moves"]}
                guest.send(asked | found)

    def _say(self, speaker: Guest, message: Message) -> None:
        seat = self.state.seats[own_place(self.state, speaker.who, message)]
        if monotonic() - speaker.spoke_at < _SAYING:
            raise Refusal("too_fast", "too_fast")
        speaker.spoke_at, phrase = monotonic(), message["phrase"]
        for guest in self.guests:
            guest.send(
                {
                    "type": "said",
                    "player": seat.player,
                    "name": name_of(seat, guest.lang),
                    "phrase": phrase,
                    "text": text_of(phrase, guest.lang),
                    "emoji": REACTIONS.get(phrase),
                }
            )

    # Showing

    def _room(self) -> Room:
        return Room(frozenset(guest.who for guest in self.guests), self._host_gone, self._ready)

    def _show_all(self) -> None:
        self._plan()
        for guest in self.guests:
            self._show(guest)

    def _show(self, guest: Guest) -> None:
        clock, step = None, self._step
        if step and step.clocked is not None:
            left = round(max(0.0, self._since + step.delay - monotonic()), 1)
            clock = {"seat": step.clocked, "seconds": step.delay, "left": left}
        shown = show(self.state, self._game, self._room(), guest, clock)
        guest.send(shown | {"version": self.version - self.state.private_changes})

    # What the table does by itself

    def _plan(self) -> None:
        state, deal = self.state, self.state.deal
        self._ready = not deal or (self._loaded.is_set() and self._kernels.is_ready(*_needs(deal)))
        room, now = self._room(), monotonic()
        if state.host in room.present or not room.present:
            self._host_left, self._host_gone = None, False
        elif self._host_left is None:
            self._host_left = now
        at = deal and (deal.number, deal.dealt, deal.moves)
        position = (at, state.clock, room.ready, bool(room.present))
        if position != self._position:
            self._position, self._since = position, now
        self._step = autoplay.next_step(state, self._game, room)
        self._stirred.set()

    async def _drive(self, saved: Saved) -> None:
        try:
            if (deal := saved.state.deal) and deal.dealt:
                await self._kernels.prepare(deal.game)
                game = await asyncio.to_thread(dealing.replay, deal, saved.moves)
                await asyncio.to_thread(autoplay.rehearse, deal, game)
                self._game = game
            self._loaded.set()
            self._show_all()
            while True:
                await self._wait_or_act()
        except Exception as error:  # its words could name a hidden card, so log only the key
            why = error.key if isinstance(error, KolodaError) else None
            log.error("A table stopped (%s)", why or "see below", exc_info=why is None)
            self.close()

    async def _wait_or_act(self) -> None:
        self._stirred.clear()
        step, never = self._step, float("inf")
        step_due = self._since + step.delay if step else never
        host_due = never
        if self._host_left is not None and not self._host_gone:
            host_due = self._host_left + pace.HOST_AWAY
        if self.state.deal and not self._ready:
            await self._kernels.prepare(*_needs(self.state.deal))
            self._show_all()
        elif host_due <= monotonic():
            self._host_gone = True
            self._show_all()
        elif step and step_due <= monotonic():
            await self._take(step)
        else:
            due = min(step_due, host_due)
            with suppress(TimeoutError):
                async with asyncio.timeout(None if due == never else due - monotonic()):
                    await self._stirred.wait()

    async def _take(self, step: autoplay.Step) -> None:
        """Think without the lock, so that people can act meanwhile; if one does, think again."""
        draft, version = self._draft(), self.version
        await asyncio.to_thread(step.take, draft)
        try:
            async with self._lock:
                if version == self.version:
                    await self._commit(draft)
        except StoreError:
            await asyncio.sleep(_RETRY)


def _needs(deal: Deal) -> tuple[str, str]:
    """The game, and its strongest bot. Once the cards are out, play never waits for a bot."""
    levels = [] if deal.dealt else [hand.level for hand in deal.hands if hand.level]
    return deal.game, max(levels, key=LEVELS.index, default=LEVELS[0])
