"""A table in its event loop, with a store that can be held up or broken."""

import asyncio

from table.bench import opened
from table.memory import Bots, MemoryStore, ports
from table.people import Person, in_a_loop

from koloda.table import pace
from koloda.table.core.commands import Store
from koloda.table.errors import StoreError, UncertainWrite
from koloda.table.runtime import table as runtime


class World(MemoryStore):
    def __init__(self):
        super().__init__()
        self.error, self.afterwards, self.readable, self.ports = None, None, True, ports(self)
        self.writable = asyncio.Event()
        self.writable.set()

    async def save(self, change):
        await self.writable.wait()
        if self.error:
            raise self.error
        self.write(change)
        if self.afterwards:
            raise self.afterwards

    async def load(self, table, known=None):
        if not self.readable:
            raise StoreError
        return self.read(table, known)

    async def has_receipt(self, table, receipt):
        return await self.load(table) and await super().has_receipt(table, receipt)

    def table(self, **asked):
        self.state = opened(**{"game": "podkidnoy", "pace": "instant"} | asked)
        self.write(Store(None, self.state))
        return runtime.Table(self.state, self.ports)


async def dealt(world, monkeypatch, **asked):
    """The leader and the defender."""
    monkeypatch.setattr(pace, "SHUFFLE_WAIT", 0)
    table = world.table(**asked)
    anna, boris = await Person.at(table, "anna"), await Person.at(table, "boris")
    await boris.send("sit")
    await anna.send("deal")
    await anna.until(lambda state: state["deal"]["view"])
    return (anna, boris) if anna.state["deal"]["asked"] else (boris, anna)


@in_a_loop
async def test_a_move_is_shown_to_nobody_until_it_is_stored(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.writable.clear()
    moving = asyncio.create_task(leader.move())
    await asyncio.sleep(0.02)
    await defender.send("lang", lang="ru")
    assert [person.state["deal"]["view"]["move"] for person in (leader, defender)] == [0, 0]
    world.writable.set()
    assert (await moving)["type"] == "ack"
    assert defender.state["deal"]["view"]["move"] == 1


@in_a_loop
async def test_nobody_else_can_tell_that_a_move_is_waiting(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    await leader.move()
    heard, version = len(defender.heard), defender.state["version"]
    await leader.send("move", deal=1, round=0, moves=["pass"])
    assert any(own.passed for own in world.read(world.state.id).state.progress.seats)
    assert (leader.state["deal"]["passing"], len(defender.heard)) == (True, heard)
    await defender.send("lang", lang="en")
    assert defender.state["version"] == version


@in_a_loop
async def test_a_move_that_cannot_be_stored_is_refused_and_can_be_sent_again(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.error, before = StoreError(), len(defender.heard)
    assert (await leader.move())["code"] == "unavailable"
    assert len(defender.heard) == before
    world.error = None
    assert (await leader.move())["type"] == "ack"
    assert defender.state["deal"]["view"]["move"] == 1


@in_a_loop
async def test_a_table_that_is_no_longer_stored_sends_its_people_away(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.changes.clear()
    await leader.move()
    assert (leader.dismissed, defender.dismissed, leader.table.closed) == (True, True, True)


@in_a_loop
async def test_a_move_that_was_stored_as_the_store_fell_silent_is_acknowledged(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.afterwards = UncertainWrite()
    assert (await leader.move())["type"] == "ack"
    assert [person.state["deal"]["view"]["move"] for person in (leader, defender)] == [1, 1]
    assert sum(len(change.moves) for change in world.changes[world.state.id]) == 1


@in_a_loop
async def test_a_move_that_may_have_been_stored_is_never_called_refused(monkeypatch):
    monkeypatch.setattr(runtime, "_RETRY", 0.01)
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.afterwards, world.readable, heard = UncertainWrite(), False, len(leader.heard)
    await leader.move()
    assert (leader.dismissed, leader.heard[heard:]) == (True, [])
    world.readable = True
    await defender.until(lambda state: state["deal"]["view"]["move"] == 1)


@in_a_loop
async def test_nobody_loses_on_time_while_the_store_is_away(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch, clock=30)
    await asyncio.sleep(0.2)
    world.error = StoreError()
    await leader.move()
    assert (await defender.send("lang", lang="en"))["deal"]["clock"]["left"] > 29.8


@in_a_loop
async def test_a_bot_tries_again_when_the_store_is_back(monkeypatch):
    monkeypatch.setattr(runtime, "_RETRY", 0.01)
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    await leader.send("stand_in", deal=1, on=True)
    world.error = StoreError()
    await asyncio.sleep(0.05)
    assert defender.state["deal"]["view"]["move"] == 0
    world.error = None
    await defender.until(lambda state: state["deal"]["view"]["move"] == 1)


@in_a_loop
async def test_someone_who_comes_back_while_a_stand_in_thinks_keeps_the_move(monkeypatch):
    thinking, go_on, done = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def choose_slowly(bots, state, ask, really=Bots.choose):
        thinking.set()
        await go_on.wait()
        done.set()
        return await really(bots, state, ask)

    leader, defender = await dealt(World(), monkeypatch)
    monkeypatch.setattr(Bots, "choose", choose_slowly)
    leader.table.part(leader.connection)
    seat = leader.state["deal"]["seat"]
    await defender.until(lambda state: not state["deal"]["seats"][seat]["present"])
    await defender.send("stand_in", deal=1, seat=seat, on=True)
    await thinking.wait()
    back = await Person.at(leader.table, leader.connection.who)
    go_on.set()
    await done.wait()
    await asyncio.sleep(0.02)
    deal = back.state["deal"]
    assert (deal["seats"][seat]["stand_in"], deal["asked"]) == (False, [seat])
    assert deal["view"]["move"] == 0


@in_a_loop
async def test_a_table_says_that_it_is_getting_ready_and_then_shuffles():
    world = World()
    world.ports.compiler.compiled = frozenset()
    anna = await Person.at(world.table(start=True), "anna")
    assert (anna.state["table"]["status"], anna.state["deal"]["wants_entropy"]) == (
        "preparing",
        False,
    )
    world.ports.compiler.done.set()
    await anna.until(lambda state: state["table"]["status"] == "shuffling")
    assert anna.state["deal"]["wants_entropy"]


@in_a_loop
async def test_the_clock_is_shown_and_moves_for_someone_who_does_not(monkeypatch):
    leader, defender = await dealt(World(), monkeypatch, clock=1)
    clock = defender.state["deal"]["clock"]
    assert (clock["seat"], clock["seconds"]) == (leader.state["deal"]["seat"], 1)
    await defender.until(lambda state: state["deal"]["view"]["move"] == 1)


@in_a_loop
async def test_players_are_told_when_they_may_take_over_from_the_host(monkeypatch):
    monkeypatch.setattr(pace, "HOST_AWAY", 0.01)
    table = World().table()
    anna, boris = await Person.at(table, "anna"), await Person.at(table, "boris")
    await boris.send("sit")
    table.part(anna.connection)
    await boris.until(lambda state: not state["table"]["seats"][0]["present"])
    await boris.until(lambda state: "claim_host" in state["you"]["can"])
    await Person.at(table, "anna")
    assert "claim_host" not in boris.state["you"]["can"]


@in_a_loop
async def test_a_shared_phone_shows_one_hand_at_a_time_and_none_unasked(monkeypatch):
    monkeypatch.setattr(pace, "SHUFFLE_WAIT", 0)
    table = World().table()
    phone = await Person.at(table, "anna")
    await phone.send("sit", name="Boris")
    await phone.send("deal")
    await phone.until(lambda state: state["deal"]["view"])
    deal = phone.state["deal"]
    assert (deal["yours"], deal["seat"], deal["view"]["hand"]) == ([0, 1], None, [])
    await phone.send("look", seat=deal["asked"][0])
    assert (await phone.move())["type"] == "ack"
    assert phone.state["deal"]["asked"] == [1 - deal["asked"][0]]
    assert len(phone.state["deal"]["view"]["hand"]) == 5
    assert (await (await Person.at(table, "eva")).send("look", seat=0))["code"] == "forbidden"


@in_a_loop
async def test_only_ready_phrases_are_said_each_in_its_readers_language():
    table = World().table(name="Anna")
    anna, eva = await Person.at(table, "anna"), await Person.at(table, "eva")
    await eva.send("lang", lang="ru")
    assert (await anna.send("say", phrase="you fool"))["code"] == "malformed"
    assert (await anna.send("say", phrase="hello"))["text"] == "Hello!"
    assert (eva.heard[-1]["name"], eva.heard[-1]["text"]) == ("Anna", "Привет!")
    assert (await anna.send("say", phrase="hello"))["code"] == "too_fast"
    assert (await eva.send("say", phrase="hello"))["text"] == "У вас нет места за этим столом"


@in_a_loop
async def test_a_long_wait_is_shown_unasked_and_a_nudge_reaches_whoever_is_awaited(monkeypatch):
    monkeypatch.setattr(pace, "NUDGE_AFTER", 0.05)
    leader, defender = await dealt(World(), monkeypatch)
    await defender.until(lambda state: "nudge" in state["you"]["can"])
    assert (await leader.send("nudge"))["code"] == "refused"
    said = await defender.send("nudge")
    assert (said["text"].endswith(", we're waiting!"), said["to_you"]) == (True, False)
    assert leader.heard[-1] == said | {"to_you": True}
    assert (await defender.send("nudge"))["code"] == "too_fast"
