"""A table with people at it. Commands go one at a time: applied, stored, and only then shown."""

import asyncio
import datetime
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf

from msgspec.structs import replace

from koloda.errors import KolodaError
from koloda.table import fair, ids
from koloda.table.core import Applied, apply, dealing
from koloda.table.core.commands import (
    AskBot,
    BotsMoved,
    Command,
    Compiled,
    Fresh,
    HandBack,
    Order,
    Present,
    Remote,
    Request,
    Restore,
    Saved,
    Show,
    Store,
    StoreStalled,
    Tick,
)
from koloda.table.errors import (
    Refusal,
    StoreError,
    TableGone,
    UncertainWrite,
    VersionConflict,
    refusal_of,
)
from koloda.table.phrases import NUDGE
from koloda.table.ports import Ports
from koloda.table.protocol import answers, codec, requests
from koloda.table.runtime.connection import Connection
from koloda.table.state import State
from koloda.table.views.reader import Reader

log = logging.getLogger(__name__)

_LOADING = 8.0  # seconds that someone coming back waits for the cards before being told why
_RETRY = 1.0  # seconds after the store has failed
_SLOW_WRITE = 0.25  # seconds, past which a clock starts when the move is shown
_TRIES = 30  # at one message, while other runtimes keep getting in first
_FEW_MOVES, _LONG_GAME = 20, 1000  # past these, a command is applied off the event loop


def fresh() -> Fresh:
    return Fresh(ids.new_id(), fair.new_secret(), datetime.date.today().isoformat())


class Table:
    def __init__(self, state: State, ports: Ports) -> None:
        """`state` is a stored one. Call `refresh` next, which loads its cards."""
        self.state, self.closed = state, False
        self.connections: list[Connection] = []
        self.on_phrase: Callable[[str, str], None] | None = None  # told the player and the phrase
        self._ports, self._loop = ports, asyncio.get_running_loop()
        self._queue = asyncio.Lock()  # which serves in order
        self._remote = Remote()
        self._behind = False  # the stored table may have changed
        self._timer: tuple[float, asyncio.TimerHandle] | None = None  # with its time
        self._tasks: dict[object, asyncio.Task[None]] = {}

    @property
    def here(self) -> frozenset[str]:
        return frozenset(connection.who for connection in self.connections)

    async def join(self, connection: Connection) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOADING):
                await self.load_cards()
        async with self._queue:
            if self._behind or self.closed:
                await self._refresh()
            self.connections.append(connection)
            await self._arrive(connection.who)

    def part(self, connection: Connection) -> None:
        async def tell_the_others() -> None:
            async with self._queue:
                await self._run(Present(self.here | self._remote.people))

        if connection in self.connections:
            self.connections.remove(connection)
            self._start(connection, tell_the_others)

    def close(self) -> None:
        """Nothing is lost: whoever comes back finds the table as it was stored."""
        connections, self.connections, self.closed = self.connections, [], True
        for connection in connections:
            connection.close()
        for task in self._tasks.values():
            task.cancel()
        self._set_timer()

    async def hear(self, connection: Connection, text: str | bytes) -> None:
        """Await one message of a connection before the next, so that its answers are in order."""
        try:
            message = codec.decode(text)
            if connection.imposed_name and isinstance(message, requests.Sit | requests.Rename):
                message = replace(message, name=connection.imposed_name)
            if connection.check_seat and isinstance(message, requests.Sit):
                await connection.check_seat(self.state.lobby)
            if isinstance(message, requests.Say):
                self._say(
                    connection.speaker(self.state, message, self._loop.time()), message.phrase
                )
            elif isinstance(message, requests.Nudge):
                self._say(connection.nudger(self.state, self._loop.time()), NUDGE)
            elif isinstance(message, requests.Query):
                connection.answer(self.state, message, self._loop.time())
            else:
                await self.obey(connection.reader, message)
                connection.send(answers.Ack(str(message.id)))
        except UncertainWrite:  # neither answer would be sure, so it must come back and ask again
            connection.close()
        except (Refusal, StoreError) as error:
            connection.refuse(refusal_of(error), codec.id_of(text))

    def overhear(self, player: str, phrase: str) -> None:
        """It was said through another runtime."""

        async def tell() -> None:
            with suppress(StoreError):
                await self.refresh()  # the speaker may have just sat down
            self._tell_phrase(player, phrase)

        self._start((player, phrase), tell)

    def _say(self, player: str, phrase: str) -> None:
        self._tell_phrase(player, phrase)
        if self.on_phrase:
            self.on_phrase(player, phrase)

    def _tell_phrase(self, player: str, phrase: str) -> None:
        for connection in self.connections:
            connection.tell_phrase(self.state, player, phrase)

    def mark_behind(self, after_outage: bool = False) -> None:
        """The stored table, or who is at it elsewhere, may have changed."""
        self._behind = True
        if after_outage:
            self._start("outage", self._after_outage)
        self._set_timer()

    async def refresh(self, saved: Saved | None = None) -> None:
        """Take up what is stored, which the caller may have just read."""
        async with self._queue:
            await self._refresh(saved)

    async def load_cards(self) -> None:
        if (deal := self.state.deal) and deal.dealt and self.state.game is None:
            await self._ports.compiler.prepare(deal.game)
            await self.refresh()

    # One command at a time: the rest hold the queue, or take it.

    async def _run(self, command: Command) -> AskBot | None:
        """Apply a command and carry out its effects."""
        if self.closed:
            raise TableGone
        compiled = self._ports.compiler.compiled
        if compiled is not self.state.compiled and type(command) is not Compiled:
            await self._run(Compiled(compiled))
        before, now, ask = self.state, self._loop.time(), None
        if _is_long(before, command):
            work = partial(_apply_at_length, _for_a_thread(before), command, now)
            state, effects = await self._ports.offload(work)
        else:
            state, effects = apply(before, command, now)
        if effects and type(effects[0]) is Store:
            await self._store(effects[0])
            if self._loop.time() - now > _SLOW_WRITE:
                state, _ = apply(state, StoreStalled(), self._loop.time())
        self.state, now = state, self._loop.time()
        for effect in effects:
            if type(effect) is Show:
                for connection in self.connections:
                    if effect.only is None or connection.who in effect.only:
                        connection.send(connection.reader.show(state, now))
            elif type(effect) is HandBack:
                for connection in self.connections:
                    connection.hand_back(state, effect.returned)
            elif type(effect) is AskBot:
                ask = effect
        self._set_timer()
        return ask

    async def _store(self, change: Store) -> None:
        try:
            await self._ports.store.save(change)
        except (VersionConflict, UncertainWrite, asyncio.CancelledError):
            self._behind = True
            raise

    async def _refresh(self, saved: Saved | None = None) -> bool:
        """Say whether anything had changed."""
        before, store, self._behind = self.state, self._ports.store, False
        try:
            saved = saved or await store.load(before.id, before if before.game else None)
        except BaseException:
            self._behind = True
            raise
        if saved is None or saved.state.version < before.version:  # the latter from an older backup
            self.close()
            raise TableGone
        if saved.ending and self.connections:
            await self._run(saved.ending)
        self._remote = saved.remote
        await self._run(Restore(saved, self.here))
        return (self.state.version, self.state.presence) != (before.version, before.presence)

    async def obey(self, sender: Reader, message: requests.Change) -> None:
        """Only a message that fails is looked up in the store, which may have counted it before."""
        who, in_doubt = sender.who, False
        deals = isinstance(message, requests.Deal | requests.Restart | requests.TakeBack)
        new = fresh() if deals else Fresh()
        try:
            for _ in range(_TRIES):
                if not self.state.ready:
                    await self.load_cards()
                async with self._queue:
                    if (deal := self.state.deal) and deal.dealt and self.state.game is None:
                        continue
                    try:
                        seat = sender.seat_in(deal)
                        await self._run(Request(who, message, seat, new))
                        return
                    except UncertainWrite:  # the next try stores it, or else finds its receipt
                        if in_doubt:
                            raise
                        in_doubt = True
                    except (Refusal, VersionConflict) as error:
                        receipt = (who, str(message.id))
                        counted = await self._ports.store.has_receipt(self.state.id, receipt)
                        changed = await self._refresh()
                        if counted:
                            return
                        if isinstance(error, Refusal) and not changed:
                            raise
            raise VersionConflict
        except StoreError as error:
            await self._after_outage()
            if in_doubt:
                raise UncertainWrite from error
            raise

    async def carry_out(self, order: Order) -> None:
        for _ in range(_TRIES):
            await self.load_cards()
            async with self._queue:
                if (deal := self.state.deal) and deal.dealt and self.state.game is None:
                    continue
                with suppress(VersionConflict):
                    await self._run(order)
                    return
                await self._refresh()
        raise VersionConflict

    async def _arrive(self, who: str) -> None:
        with suppress(StoreError):
            for _ in range(_TRIES):
                with suppress(VersionConflict):
                    await self._run(Present(self.here | self._remote.people, who))
                    return
                await self._refresh()
        await self._run(Present(self.here | self._remote.people))  # the stand-in plays on

    async def _after_outage(self) -> None:
        async with self._queue:
            await self._run(StoreStalled())

    # What the table does by itself

    def _set_timer(self) -> None:
        """One that is set for sooner is left, since an early tick does no harm."""
        state, due = self.state, inf
        if self.connections:
            if self._behind:
                self._start("refresh", self.refresh)
            if not state.ready:
                self._start("compile", self._get_ready)
            due = min(state.deadline + self._remote.lag, state.changes_at)
        if self._timer and not self._timer[0] <= due < inf:
            self._timer[1].cancel()
            self._timer = None
        if self._timer is None and due < inf and "tick" not in self._tasks:
            # A loop may round a time down to its millisecond.
            self._timer = due, self._loop.call_at(due + 0.001, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._start("tick", self._tick)

    async def _get_ready(self) -> None:
        assert self.state.deal is not None
        await self._ports.compiler.prepare(*dealing.needs(self.state.deal))
        async with self._queue:
            await self._refresh()
            stood_in = {seat.owner for seat in self.state.deal.seats if seat.stand_in}
            for who in self.here & stood_in:  # who tired of waiting for the cards
                await self._arrive(who)

    async def _tick(self) -> None:
        try:
            async with self._queue:
                ask, state = await self._run(Tick()), self.state
            if ask:  # people may act while bots think; if one does, these moves are dropped
                moves = await self._ports.bots.choose(_for_a_thread(state), ask)
                async with self._queue:
                    await self._run(BotsMoved(ask, state.version, moves))
        except VersionConflict:  # another runtime took the step
            async with self._queue:
                if not await self._refresh():
                    raise

    def _start(self, name: object, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                try:
                    await work()
                except StoreError:
                    await self._after_outage()
                    await asyncio.sleep(_RETRY)
            except TableGone:
                pass
            except Exception as error:  # its words could name a hidden card, so log only the key
                why = error.key if isinstance(error, KolodaError) else None
                log.error("A table stopped (%s)", why or "see below", exc_info=why is None)
                self.close()
            finally:
                del self._tasks[name]
                self._set_timer()

        if name not in self._tasks and not self.closed:
            self._tasks[name] = self._loop.create_task(run())


def _for_a_thread(state: State) -> State:
    """For another thread, since a game keeps the views that it has made."""
    return replace(state, game=state.game and state.game.copy())


def _is_long(state: State, command: Command) -> bool:
    if type(command) is Request:
        replays = type(command.message) in (requests.TakeBack, requests.Redo)
        return replays or state.progress.moves > _LONG_GAME
    if type(command) is Tick:  # which may deal a practice deal's many moves
        return state.game is None and bool(state.deal and state.deal.start)
    brought = command.saved if type(command) is Restore else command
    moves = len(getattr(brought, "moves", ()))
    return moves > _FEW_MOVES or (moves > 0 and state.progress.moves > _LONG_GAME)


def _apply_at_length(before: State, command: Command, now: float) -> Applied:
    """A view catches up on many moves slowly, so that is done here too."""
    state, effects = apply(before, command, now)
    if state.deal and state.game:
        for seat in (None, *(at for at, seat in enumerate(state.deal.seats) if seat.owner)):
            state.game.view(seat).to_dict()
    return state, effects
