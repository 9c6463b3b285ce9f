import asyncio
import json
import os
import sqlite3
from contextlib import closing

import pytest
from server.processes import Process, asked, dealt, play
from table.people import in_a_loop

from koloda.cli import run
from koloda.server.cluster.store import open_store


def backup(*arguments):
    return run(["backup", "--lang", "en", *map(str, arguments)])


@in_a_loop
async def test_a_copy_made_during_play_is_one_file_that_play_goes_on_from(tmp_path, capsys):
    live, copy = tmp_path / "live.db", tmp_path / "copies" / "субботний 100%.db"
    copy.parent.mkdir()
    async with Process(str(live)) as process:
        people = await dealt(process, process, strict=True)
        await play(people, moves=5)
        playing = asyncio.create_task(play(people, moves=10))
        assert await asyncio.to_thread(backup, copy, "--db", live, "--json") == 0
        await playing
    report = {"db": str(live), "file": str(copy), "bytes": copy.stat().st_size}
    assert json.loads(capsys.readouterr().out) == report | {"tables": 1, "deals": 1}
    assert list(copy.parent.iterdir()) == [copy]
    assert os.name == "nt" or copy.stat().st_mode & 0o077 == 0
    made = people[0].table.state.game.moves
    async with Process(str(copy)) as process:
        people = [await process.seat(people[0].table.state.id, who) for who in ("anna", "boris")]
        kept = people[0].table.state.game.moves
        assert len(kept) >= 5
        assert kept == made[: len(kept)]
        assert (await (await asked(people)).move())["type"] == "ack"


@pytest.mark.parametrize(
    ("file", "db", "why"),
    [
        ("copy.db", "absent.db", "there is no database at"),
        ("copy.db", "notes.txt", "file is not a database"),
        ("copy.db", "recipes.db", "is not a Koloda database"),
        ("copy.db", "postgresql://anna:secret@localhost/cards", "with pg_dump"),
        ("notes.txt", "live.db", "--force replaces it"),
        ("live.db", "live.db", "is the database itself"),
        ("live.db-wal", "live.db", "is the database itself"),
        (".", "live.db", "is a folder"),
        ("absent/copy.db", "live.db", "could not copy"),
    ],
)
def test_a_copy_that_cannot_be_made_says_why_and_changes_nothing(
    tmp_path, monkeypatch, capsys, file, db, why
):
    monkeypatch.chdir(tmp_path)
    open_store("live.db").close()
    (tmp_path / "notes.txt").write_text("milk, eggs, a deck of cards " * 20)
    with closing(sqlite3.connect("recipes.db")) as recipes:
        recipes.execute("CREATE TABLE recipes (name)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert backup(file, "--db", db) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert why in line
    assert "secret" not in line
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_force_replaces_an_earlier_copy_but_not_a_database_in_use(tmp_path):
    live, copy = tmp_path / "live.db", tmp_path / "copy.db"
    open_store(str(live)).close()
    copy.write_text("last week's")
    assert backup(copy, "--db", live, "--force") == 0
    with closing(open_store(str(copy))) as store, store.engine.connect() as connection:
        connection.exec_driver_sql("SELECT * FROM tables").all()
        assert backup(copy, "--db", live, "--force") == 2
