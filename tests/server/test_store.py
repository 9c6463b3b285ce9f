"""The store, on each kind of database."""

import asyncio
import gc
import sqlite3
import weakref
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa
from server.halls import Process, asked, deal, dealt, play
from table.people import in_a_loop

import koloda
from koloda.server import database, hall, schema
from koloda.table import commands
from koloda.table.journal import Change, Overtaken, StoreError

DAY = 24 * 60 * 60 * 1000


def with_clock(before, clock, message_id, version=2):
    state = before.copy()
    state.clock = clock
    return Change(version, before, state, [], receipt=("anna", message_id))


async def new_state(store):
    state = commands.open_table("anna", {"game": "nine", "name": "Аня"})
    await store.save(Change(1, None, state, []))
    return state


@in_a_loop
async def test_two_writers_cannot_both_make_the_next_change(db):
    async with Process(db) as one, Process(db) as other:
        before = await new_state(one.store)
        await one.store.save(won := with_clock(before, 15, "a"))
        with pytest.raises(Overtaken):
            await other.store.save(with_clock(before, 30, "b"))
        assert (await other.store.load(before.id)).state == won.state
        counted = [await other.store.has_receipt(before.id, "anna", id_) for id_ in "ab"]
        assert counted == [True, False]


@in_a_loop
async def test_changes_share_a_commit_and_one_that_fails_fails_alone(db):
    async with Process(db) as process:
        store = process.store
        states = await asyncio.gather(*(new_state(store) for _ in range(5)))
        await store.save(with_clock(states[1], 1, "first"))
        await store.save(with_clock(states[3], 1, "again"))
        changes = [with_clock(state, 30, "again") for state in states]  # the second is stale
        changes[3] = with_clock(states[3], 30, "again", version=3)  # and this one a repeat
        commits = store.counts["commits"]
        answers = await asyncio.gather(*map(store.save, changes), return_exceptions=True)
        assert [isinstance(answer, Overtaken) for answer in answers] == [0, 1, 0, 1, 0]
        assert [(await store.load(state.id)).state.clock for state in states] == [30, 1, 30, 1, 30]
        assert store.counts["commits"] == commits + 1


@in_a_loop
async def test_a_deal_is_read_back_as_it_was_played(db):
    async with Process(db) as process:
        people = await dealt(process, process, name="Аня")
        await play(people, moves=9)
        await asked(people)
        table = people[0].table
        saved = await process.store.load(table.state.id)
        assert (saved.state, saved.moves) == (table.state, list(table.game.moves))
        assert [state.id for state, _ in await process.store.tables_of("boris")] == [saved.state.id]
        assert await process.store.record(saved.state.deal.id) is None
        await people[0].send("give_up", deal=1)
        game = koloda.load((await process.store.record(saved.state.deal.id))[1])
        assert (list(game.moves), game.notes["names"][0]) == (saved.moves, "Аня")


@contextmanager
def locked(db, request):
    """By someone else, against writing."""
    if "://" in db:
        with request.getfixturevalue("postgres").connect(db) as other, other.transaction():
            other.execute("LOCK tables, marks IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(db)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


@in_a_loop
async def test_a_move_that_cannot_be_written_is_refused_and_shown_to_nobody(
    db, request, monkeypatch
):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.3)
    async with Process(db) as process:
        people = await dealt(process, process)
        leader = await asked(people)
        (defender,) = set(people) - {leader}
        told = len(defender.heard)
        with locked(db, request):
            refusal = await leader.move(id="twice")
            assert refusal["text"].startswith("That could not be saved, so nothing has changed")
            assert (refusal["code"], len(defender.heard)) == ("unavailable", told)
            with pytest.raises(StoreError):
                await process.store.check()
        await process.store.check()
        assert (await leader.move(id="twice"))["type"] == "ack"
        assert defender.state["deal"]["view"]["move"] == 1


@in_a_loop
async def test_a_full_disk_is_a_plain_refusal(tmp_path):
    async with Process(str(tmp_path / "small.db")) as process:
        anna = await process.seat(await process.open_table(), "anna")
        full = "PRAGMA max_page_count = 1"  # which means as many as it has now
        sa.event.listen(process.store.engine, "checkout", lambda db, *_: db.execute(full).close())
        for number in range(1000):
            if (answer := await anna.send("rename", name=str(number)))["type"] == "error":
                break
        assert (answer["code"], anna.table.state.seats[0].name) == ("unavailable", str(number - 1))


@in_a_loop
async def test_a_table_leaves_memory_when_nobody_is_at_it_and_comes_back_the_same(db, monkeypatch):
    monkeypatch.setattr(hall, "_LINGER", 0)
    async with Process(db) as process:
        table_id = await process.open_table(clock=30)
        async with process.hall.visit(table_id) as table:
            async with process.hall.visit(table_id) as same:
                assert same is table
            await asyncio.sleep(0.01)
            assert not table.closed
        state, gone = table.state, weakref.ref(table)
        gc.disable()
        try:
            del table, same
            await asyncio.sleep(0.01)
            assert (gone(), process.hall.figures()["tables"]) == (None, 0)
        finally:
            gc.enable()
        async with process.hall.visit(table_id) as later:
            assert later.state == state


async def age(store, days, *columns):
    for column in columns:
        older = sa.update(column.table).values({column: column - days * DAY})
        await store.write(lambda db, older=older: db.execute(older))


async def finished_table(db):
    """Its id and that of its finished deal. Another is in play."""
    async with Process(db, keep_days=0) as process:
        people = await dealt(process, process)
        await people[0].send("give_up", deal=1)
        finished = people[0].state["deal"]["id"]
        await deal(people)
        await play(people, moves=2)
        return people[0].table.state.id, finished


@in_a_loop
async def test_an_idle_table_expires_and_its_finished_games_stay(db):
    table, finished = await finished_table(db)
    async with Process(db, keep_days=30) as process:
        store, record = process.store, await process.store.record(finished)
        await age(store, 1000, schema.marks.c.at)
        await age(store, 29, schema.tables.c.updated_at, schema.deals.c.ended_at)
        await process.hall.expire()
        assert await store.has_table(table)

        watched = await process.open_table()
        await process.seat(watched, "anna")
        await age(store, 31, schema.tables.c.updated_at, schema.deals.c.ended_at)
        await process.hall.expire()
        assert [state.id for state, _ in await store.tables_of("anna")] == [watched]
        assert await store.record(finished) == record != None  # noqa: E711
        for gone in (schema.deals, schema.moves, schema.receipts):
            assert await store.read(lambda db, gone=gone: db.execute(gone.select()).all()) == []
    for days, kept in ((61, record), (59, None)):
        async with Process(db, keep_records_days=days) as process:
            await process.hall.expire()
            assert await process.store.record(finished) == kept


@in_a_loop
async def test_time_before_the_upgrade_does_not_count_towards_expiry(db):
    async with Process(db) as process:
        table = await process.open_table()
        await age(process.store, 5000, schema.tables.c.updated_at)
        for days, kept in ((364, True), (2, False)):
            await age(process.store, days, schema.marks.c.at)
            await process.hall.expire()
            assert await process.store.has_table(table) == kept
