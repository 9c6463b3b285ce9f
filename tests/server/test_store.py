import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from server.tables import play
from serving import Server

import koloda
from koloda.errors import KolodaError
from koloda.server import database, hall, schema
from koloda.server.store import Store
from koloda.table import commands, fair
from koloda.table.journal import Change, Overtaken

FIXTURES = Path(__file__).parent / "fixtures"


def test_the_migrations_make_the_schema_that_the_code_expects(tmp_path):
    engine = database.connect(tmp_path / "new folder" / "100% козыри.db")
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    engine.dispose()


def test_db_is_a_path_or_an_sqlite_url(tmp_path):
    path = tmp_path / "club.db"
    assert database.path_of(str(path)) == database.path_of(f"sqlite:///{path}") == path
    with pytest.raises(KolodaError) as refusal:
        database.path_of("mysql://anna:secret@localhost/cards")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("CREATE TABLE recipes (name)", "another program's"),
        (
            "CREATE TABLE tables (id); CREATE TABLE alembic_version AS SELECT '9999' version_num",
            "a newer Koloda",
        ),
    ],
)
def test_a_database_that_is_not_ours_to_read_is_left_untouched(tmp_path, script, why):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    before = path.read_bytes()
    with pytest.raises(KolodaError, match=why):
        database.connect(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_in_plain_words(tmp_path):
    (tmp_path / "notes.txt").write_text("milk, eggs, a deck of cards " * 20)
    with pytest.raises(KolodaError, match="file is not a database"):
        database.connect(tmp_path / "notes.txt")


def test_two_writers_cannot_both_make_the_next_change(tmp_path):
    async def race(one, other):
        before = commands.open_table("anna", {"game": "nine"})
        await one.save(Change(1, None, before, []))
        won, lost = before.copy(), before.copy()
        won.clock, lost.clock = 15, 30
        await one.save(Change(2, before, won, [], receipt=("anna", "a")))
        with pytest.raises(Overtaken):
            await other.save(Change(2, before, lost, [], receipt=("anna", "b")))
        assert (await other.load(before.id)).state == won
        assert [await other.has_receipt(before.id, "anna", id_) for id_ in "ab"] == [True, False]

    stores = [Store(database.connect(tmp_path / "one.db")) for _ in range(2)]
    with closing(stores[0]), closing(stores[1]):
        asyncio.run(race(*stores))


def test_a_table_leaves_memory_when_nobody_is_at_it_and_comes_back_the_same(tmp_path, monkeypatch):
    async def visits(tables):
        table_id = await tables.open_table("anna", {"game": "nine", "clock": 30})
        async with tables.visit(table_id) as first:
            async with tables.visit(table_id) as second:
                assert second is first
            await asyncio.sleep(0.01)
            assert not first.closed
        await asyncio.sleep(0.01)
        async with tables.visit(table_id) as later:
            assert (first.closed, later.closed, later.state) == (True, False, first.state)

    monkeypatch.setattr(hall, "_LINGER", 0)
    with closing(Store(database.connect(tmp_path / "one.db"))) as store:
        asyncio.run(visits(hall.Hall(store, mock.Mock())))


@pytest.mark.parametrize("dump", sorted(FIXTURES.glob("*.sql")), ids=lambda path: path.stem)
def test_a_database_of_every_released_schema_opens_whole(tmp_path, dump):
    """Each dump comes with what its players saw. Never rewrite one: add another."""
    saw = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    server = Server(tmp_path, pace="instant", seed=1)
    with closing(sqlite3.connect(server.db)) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    with server:
        for table in saw:
            clients = [server.client(token) for token in table["tokens"]]
            for client in clients:
                assert client.http("GET", "api/tables").json()["tables"][0]["id"] == table["id"]
                client.join(table["id"])
            for client, state in zip(clients, table["states"], strict=True):
                assert within(state, client.catch_up())
            for record in table["records"]:
                game = koloda.load(clients[0].http("GET", record).text)
                assert all(fair.check(game).values())
            assert clients[0].ask("leave", id=table["counted"])["type"] == "ack"
            assert clients[0].state["you"]["seats"]
            if clients[0].state["table"]["status"] == "playing":
                play(clients, moves=3)


def within(then, now):
    """A later release may add fields."""
    if isinstance(then, dict):
        return all(within(value, now[key]) for key, value in then.items())
    if isinstance(then, list):
        return len(then) == len(now) and all(map(within, then, now))
    assert then == now
    return True
