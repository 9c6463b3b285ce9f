"""A table in its event loop, with a store that can be held up or broken."""

import asyncio

from table.people import Person, in_a_loop

from koloda.table import commands, live, pace
from koloda.table.journal import Overtaken, Saved, StoreError, Uncertain
from koloda.table.live import Table
from koloda.table.thinking import THINKERS


class World:
    """The journal and the kernels."""

    def __init__(self):
        self.changes, self.error, self.afterwards, self.readable = [], None, None, True
        self.writable, self.compiled = asyncio.Event(), asyncio.Event()
        self.writable.set()
        self.compiled.set()

    async def save(self, change):
        await self.writable.wait()
        if self.error:
            raise self.error
        if self.changes and change.version <= self.changes[-1].version:
            raise Overtaken
        self.changes.append(change)
        if self.afterwards:
            raise self.afterwards

    async def load(self, table, known=None):
        if not self.readable:
            raise StoreError
        if not self.changes:
            return None
        moves = [move for change in self.changes for move in change.moves]
        return Saved(self.changes[-1].version, self.changes[-1].state, moves[known.moves :])

    async def has_receipt(self, table, who, message_id):
        if not self.readable:
            raise StoreError
        return any(change.receipt == (who, message_id) for change in self.changes)

    def is_ready(self, game, level="casual"):
        return self.compiled.is_set()

    async def prepare(self, game, level="casual"):
        await self.compiled.wait()

    def table(self, **asked):
        state = commands.open_table("anna", {"game": "podkidnoy", "pace": "instant"} | asked)
        return Table(Saved(1, state, []), self, self)


async def dealt(world, monkeypatch, **asked):
    """The leader and the defender."""
    monkeypatch.setattr(pace, "SILENCE", 0)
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
    assert any(hand.passed for hand in world.changes[-1].state.deal.hands)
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
async def test_a_table_that_is_no_longer_stored_sends_its_guests_away(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.error = Overtaken()
    world.changes.clear()
    await leader.move()
    assert (leader.dismissed, defender.dismissed, leader.table.closed) == (True, True, True)


@in_a_loop
async def test_a_move_that_was_stored_as_the_store_fell_silent_is_acknowledged(monkeypatch):
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.afterwards = Uncertain()
    assert (await leader.move())["type"] == "ack"
    assert [person.state["deal"]["view"]["move"] for person in (leader, defender)] == [1, 1]
    assert sum(len(change.moves) for change in world.changes) == 1


@in_a_loop
async def test_a_move_that_may_have_been_stored_is_never_called_refused(monkeypatch):
    monkeypatch.setattr(live, "_RETRY", 0.01)
    world = World()
    leader, defender = await dealt(world, monkeypatch)
    world.afterwards, world.readable, heard = Uncertain(), False, len(leader.heard)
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
    monkeypatch.setattr(live, "_RETRY", 0.01)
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

    async def take_slowly(step, draft, kernels):
        thinking.set()
        await go_on.wait()
        step.take(draft)
        done.set()

    leader, defender = await dealt(World(), monkeypatch)
    monkeypatch.setattr(THINKERS, "take", take_slowly)
    leader.table.part(leader.guest)
    seat = leader.state["deal"]["seat"]
    await defender.send("stand_in", deal=1, seat=seat, on=True)
    await thinking.wait()
    back = await Person.at(leader.table, leader.guest.who)
    go_on.set()
    await done.wait()
    await asyncio.sleep(0.02)
    deal = back.state["deal"]
    assert (deal["seats"][seat]["stand_in"], deal["asked"]) == (False, [seat])
    assert deal["view"]["move"] == 0


@in_a_loop
async def test_a_table_says_that_it_is_getting_ready_and_then_shuffles():
    world = World()
    world.compiled.clear()
    anna = await Person.at(world.table(start=True), "anna")
    assert (anna.state["table"]["status"], anna.state["deal"]["wants_entropy"]) == (
        "preparing",
        False,
    )
    world.compiled.set()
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
    table.part(anna.guest)
    assert [seat["present"] for seat in boris.state["table"]["seats"]] == [False, True]
    await boris.until(lambda state: "claim_host" in state["you"]["can"])
    await Person.at(table, "anna")
    assert "claim_host" not in boris.state["you"]["can"]


@in_a_loop
async def test_a_shared_phone_shows_one_hand_at_a_time_and_none_unasked(monkeypatch):
    monkeypatch.setattr(pace, "SILENCE", 0)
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
