"""A table with people at it. Changes go one at a time: drafted, stored, and only then shown."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING

from koloda.errors import KolodaError
from koloda.table import commands, messages, playing, talk
from koloda.table.guest import Guest
from koloda.table.journal import Journal, Kernels, Overtaken, Peers, Saved, StoreError, Uncertain
from koloda.table.keeper import Gone, Keeper
from koloda.table.messages import Message
from koloda.table.refusals import Refusal
from koloda.table.scene import Scene, needs
from koloda.table.state import State
from koloda.table.thinking import THINKERS

if TYPE_CHECKING:
    from koloda.engine.game import Game

log = logging.getLogger(__name__)

_LOADING = 8.0  # seconds that someone coming back waits for the cards before being told why
_RETRY = 1.0
_TRIES = 30  # at one message, while other processes keep getting in first


class Table:
    def __init__(
        self, saved: Saved, journal: Journal, kernels: Kernels, peers: Peers | None = None
    ) -> None:
        self.closed = False
        self._scene = Scene(saved, kernels, self._set_alarm)
        self._keeper = Keeper(self._scene, saved, journal, kernels)
        self._kernels, self._peers = kernels, peers
        self._loaded = asyncio.Event()
        self._alarm: asyncio.TimerHandle | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._start("act", self._load)

    @property
    def state(self) -> State:
        return self._scene.state

    @property
    def game(self) -> "Game | None":
        """The deal's, with every card in it. A change replaces it, so never play on it."""
        return self._scene.game

    @property
    def version(self) -> int:
        return self._scene.version

    @property
    def guests(self) -> list[Guest]:
        """Those connected to this process."""
        return self._scene.guests

    async def catch_up(self) -> None:
        """Return once `state` and `game` are those that are stored."""
        await self._loaded.wait()
        async with self._keeper.lock:
            await self._reread()

    async def join(self, guest: Guest) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOADING):
                await self._loaded.wait()
        if self.closed:
            guest.dismiss()
            return
        async with self._keeper.lock:
            if self._peers:  # first, so that whoever sees this guest's moves sees the guest too
                self._peers.report(self.state.id, self._scene.here | {guest.who})
                await self._peers.reported()
                if not self._loaded.is_set():
                    await self._keeper.glance()
            if self._loaded.is_set():
                await self._reread()
            self.guests.append(guest)
            self._report()
            if not await self._give_seats_back(guest.who):
                self._scene.show_all()

    def part(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self._scene.show_all()
        self._report()

    def close(self) -> None:
        """Nothing is lost: whoever comes back finds the table as it was stored."""
        self.closed = True
        self._loaded.set()
        for task in self._tasks.values():
            task.cancel()
        guests, self._scene.guests = self.guests, []
        for guest in guests:
            guest.dismiss()
        self._set_alarm()
        self._report()
        self._scene.on_plan = lambda: None  # or only a full collection would free the table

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
        except Uncertain:  # neither answer would be sure, so it must come back and ask again
            guest.dismiss()
        except (Refusal, StoreError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal("unavailable", "store")
            guest.send({"type": "error", "id": message_id} | refusal.to_dict(guest.lang))

    # News from other processes

    def follow(self, after_outage: bool = False) -> None:
        """The stored table, or who is at it, may have changed."""
        self._keeper.behind = True
        if after_outage:
            self._scene.timing.forgive()
        self._set_alarm()

    def overhear(self, player: str, phrase: str) -> None:
        async def tell() -> None:
            with suppress(StoreError):
                await self.catch_up()  # the speaker may have just sat down
            talk.tell_phrase(self.state, self.guests, player, phrase)

        if self.guests:
            self._start(f"{player} {phrase}", tell)

    def _report(self) -> None:
        if self._peers:
            self._peers.report(self.state.id, self._scene.here)

    async def _reread(self) -> bool:
        """A process that has the store to itself seldom needs to."""
        if self.closed:
            raise Gone
        try:
            return bool(self._peers or self._keeper.behind) and await self._keeper.reread()
        except Gone:
            self.close()
            raise

    # Messages

    async def _obey(self, guest: Guest, message: Message) -> None:
        await self._loaded.wait()
        in_doubt = False
        async with self._keeper.lock:
            try:
                for _ in range(_TRIES):
                    try:
                        if await self._try(guest, message):
                            return
                    except Uncertain:  # the next try stores it, or else finds its receipt
                        if in_doubt:
                            raise
                        in_doubt = True
                raise Overtaken
            except StoreError as error:
                self._scene.timing.forgive()
                self._set_alarm()
                if in_doubt:
                    raise Uncertain from error
                raise

    async def _try(self, guest: Guest, message: Message) -> bool:
        """False if the table had moved on. Only a message that fails is looked up in the store."""
        if self.closed:
            raise Gone
        deal, receipt = self.state.deal, (guest.who, message["id"])
        if deal and message["type"] in commands.IN_A_DEAL and message.get("seat") is None:
            message = message | {"seat": guest.seat_in(deal)}
        try:
            draft = self._scene.draft()
            commands.obey(draft, guest.who, message)
            await self._keeper.commit(draft, receipt)
        except (Refusal, Overtaken) as error:
            counted, changed = await self._keeper.has_counted(receipt), await self._reread()
            if isinstance(error, Refusal) and not (counted or changed):
                raise
            return counted
        return True

    async def _give_seats_back(self, who: str) -> bool:
        """From a stand-in. Say whether that was done, and so shown."""
        self._scene.plan()
        with suppress(StoreError):
            for _ in range(_TRIES):
                hands = self.state.deal.hands if self.state.deal and self.game else []
                if not any(hand.stand_in and hand.owner == who for hand in hands):
                    break
                draft = self._scene.draft()
                playing.take_seats_back(draft, who)
                with suppress(Overtaken):
                    await self._keeper.commit(draft)
                    return True
                await self._reread()
        return False

    def _answer(self, guest: Guest, message: Message) -> None:
        match message["type"]:
            case "ping":
                guest.send({"type": "pong"})
            case "say":
                player = talk.speaker(self.state, guest, message)
                talk.tell_phrase(self.state, self.guests, player, message["phrase"])
                if self._peers:
                    self._peers.relay(self.state.id, player, message["phrase"])
            case "lang":
                guest.lang, guest.told = message["lang"], None
                self._scene.show(guest)
            case "look":
                talk.look(self.state.deal, guest, message["seat"])
                self._scene.show(guest)
            case "preview":
                talk.preview(self.state.deal, self.game, guest, message)

    # What the table does by itself

    def _set_alarm(self) -> None:
        scene = self._scene
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if not scene.guests:
            return
        if self._keeper.behind:
            self._start("follow", self.catch_up)
        wait = min(scene.timing.step_in(not scene.elsewhere.leads), scene.timing.host_in())
        if "act" not in self._tasks and (wait < inf or not scene.room.ready):
            wait = max(0.0, wait) if scene.room.ready else 0.0
            self._alarm = asyncio.get_running_loop().call_later(wait, self._start, "act", self._act)

    def _start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except StoreError:
                self._scene.timing.forgive()
                await asyncio.sleep(_RETRY)
            except Exception as error:  # its words could name a hidden card, so log only the key
                why = error.key if isinstance(error, KolodaError) else None
                log.error("A table stopped (%s)", why or "see below", exc_info=why is None)
                self.close()
            finally:
                del self._tasks[name]
                self._set_alarm()

        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(run())

    async def _load(self) -> None:
        await self._keeper.load_cards()
        self._loaded.set()
        self._scene.show_all()
        for who in self._scene.here:  # those who tired of waiting
            async with self._keeper.lock:
                await self._give_seats_back(who)

    async def _act(self) -> None:
        scene, timing = self._scene, self._scene.timing
        if scene.state.deal and not scene.room.ready:
            await self._kernels.prepare(*needs(scene.state.deal))
            scene.show_all()
        elif timing.host_in() <= 0:
            scene.show_all()
        elif timing.step and timing.step_in(not scene.elsewhere.leads) <= 0:
            # Think without the lock, so that people can act meanwhile; if one does, think again.
            draft, version = scene.draft(), scene.version
            await THINKERS.take(timing.step, draft, self._kernels)
            async with self._keeper.lock:
                if version == scene.version:
                    try:
                        await self._keeper.commit(draft)
                    except Overtaken:  # another process took the step
                        if not await self._reread():
                            raise
