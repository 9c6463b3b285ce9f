"""A database that a release's server wrote, and what that server said when it started on it."""

import json
import os
import re
import sqlite3
import subprocess
import time
from contextlib import closing

from postgres import Postgres, programs

from .conversations import replay, server_for_conversations, warm_up
from .recording import Recorder

_PEOPLE = ("anna", "boris", "vera", "gleb")


def restored(sql, folder, postgres=None):
    """What `--db` is for a new database with these contents."""
    if postgres:
        with postgres.connect(url := postgres.new_database()) as db:
            db.execute(sql)
        return url
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "released.db")) as db:
        db.executescript(sql)
    return str(folder / "released.db")


def _dump(db, postgres):
    if postgres:
        command = [programs() / "pg_dump", "--inserts", "--no-owner", db]
        utf8 = os.environ | {"PGCLIENTENCODING": "UTF8"}
        sql = subprocess.run(command, capture_output=True, check=True, env=utf8).stdout.decode()
        return re.sub(r"(?m)^(SET \w+ = .*;|\\\w*restrict .*)\n", "", sql)  # of its own version
    with closing(sqlite3.connect(db)) as connection:
        marks = [
            f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version", "journal_mode")
        ]
        return "\n".join([*marks, *connection.iterdump()])


# Each of these leaves a table at its `yield`, and comes back to it after the restart.


def _seat(t, game, people, **fields):
    t.open("anna", game, name="Анна", **fields)
    t.join("anna")
    for who in _PEOPLE[1:people]:
        t.join(who)
        t.send(who, "sit", name=who.title())


def _deal(t):
    t.send("anna", "deal")
    t.shuffle()


def _play_until(t, holds, early=0.0):
    while t.play(until=holds, early=early) or not holds():
        _deal(t)


def _finish(t):
    t.play(4)
    for who in t.connected:
        if any("stand_in" in seat["can"] and seat["you"] for seat in t.deal(who)["seats"]):
            t.in_deal(who, "stand_in", on=True)
    assert t.deal()["outcome"]
    t.step("anna", request=f"GET /{t.deal()['record']}")


def a_lobby(t):
    options = {"teams": True, "cards": 52}
    _seat(t, "durak", 2, players=4, options=options, strict=True, hints=True, clock=600)
    t.send("anna", "seat", seat=3, bot="novice")
    t.send("boris", "deal")
    t.send("anna", "host", seat=1)
    yield
    t.send("anna", "sit")
    t.send("boris", "deal")
    t.shuffle()
    t.in_deal("boris", "give_up")


def a_waiting_card_and_a_standing_pass(t):
    def found():
        deals = [t.deal(who) for who in t.connected]
        return (
            deals[0]["view"]["phase"] == "defend"
            and len(deals[0]["view"]["table"]["pairs"]) == 1
            and min(deals[0]["view"]["counts"]) > 3
            and any(deal["waiting"] for deal in deals)
            and any(deal["passing"] and deal["picks"] and not deal["waiting"] for deal in deals)
        )

    _seat(t, "durak", 3, players=3, options={"cards": 24})
    _deal(t)
    _play_until(t, found, early=0.7)
    cards = {held["move"] for who in t.connected for held in t.deal(who)["waiting"]}
    yield
    defender = t.asked()
    t.move(defender, "take")
    while any(t.deal(who)["waiting"] for who in t.connected):
        t.move(t.asked(), "pass")
    assert not any(
        m["type"] == "returned" for s in t.steps for ms in s["heard"].values() for m in ms
    )
    assert cards <= set(t.deal(defender)["view"]["hand"]) | {
        pair["attack"] for pair in t.deal()["view"]["table"]["pairs"]
    }
    _finish(t)


def a_card_waiting_on_another(t):
    def found():
        deal = t.deal(t.asked())
        held = [held["move"] for held in deal["waiting"] if held["on"]]
        return held and [move for move in deal["picks"] if move not in held]

    _seat(t, "prostoy", 2, players=2)
    _deal(t)
    _play_until(t, lambda: t.asked() and found(), early=0.9)
    cover = found()[0]
    yield
    who = t.asked()
    waiting = len(t.deal(who)["waiting"])
    heard = t.move(who, cover)
    assert len(t.deal(who)["waiting"]) < waiting and "returned" not in [m["type"] for m in heard]
    _finish(t)


def a_score_and_a_cut(t):
    _seat(t, "prostoy", 2, players=3)
    records = []
    for _ in range(2):
        _deal(t)
        _finish(t)
        records.append(t.deal()["record"])
    assert t.states["anna"]["table"]["cut_offered"]
    yield
    for record in records:
        t.step("gleb", request=f"GET /{record}")
    t.send(next(who for who in t.connected if "cut" in t.states[who]["you"]["can"]), "cut")
    _deal(t)
    t.in_deal("anna", "give_up")


def after_a_take_back(t):
    t.open("anna", "durak", start=True, options={"cards": 24, "transfer": True})
    t.join("anna")
    t.shuffle()
    t.play(4)
    t.in_deal("anna", "take_back")
    t.play(1)
    yield
    t.in_deal("anna", "take_back")
    _finish(t)


def a_practice_deal(t):
    record = 'game = "durak"\nseed = 5\n[options]\ncards = 24'
    t.open("anna", level="novice", **{"from": {"record": record, "after": 0, "seat": 1}})
    t.join("anna")
    t.play(2)
    t.in_deal("anna", "give_up")
    t.hang_up()
    t.open("anna", **{"from": {"deal": t.states["anna"]["deal"]["id"], "after": 2, "seat": 0}})
    t.join("anna")
    t.play(1)
    yield
    _finish(t)


def a_stand_in_and_a_leaver(t):
    _seat(t, "nine", 3, players=4, gentle=True)
    _deal(t)
    t.play(3)
    t.close("boris")
    t.in_deal("anna", "stand_in", on=True, seat=1)
    t.send("vera", "leave")
    t.play(1)
    yield
    t.play(1)
    t.join("boris")
    _finish(t)


def fast_forward_on_a_shared_phone(t):
    _seat(t, "akulina", 2, players=3)
    t.send("anna", "sit", name="Granny")
    _deal(t)
    t.in_deal("boris", "forward", mode="auto")
    t.play(3)
    yield
    t.play()


def a_shuffle(t):
    _seat(t, "drunkard", 2, options={"cards": 24})
    _deal(t)
    t.in_deal("boris", "give_up")
    t.send("anna", "deal")
    t.contribute("anna")
    t.close("anna")  # first, or the table would wait for nobody, and deal
    yield
    t.join("anna")
    t.shuffle()
    for who in t.connected:
        t.in_deal(who, "forward", mode="end")


TABLES = (
    a_lobby,
    a_waiting_card_and_a_standing_pass,
    a_card_waiting_on_another,
    a_score_and_a_cut,
    after_a_take_back,
    a_practice_deal,
    a_stand_in_and_a_leaver,
    fast_forward_on_a_shared_phone,
    a_shuffle,
)


def _write(folder, postgres=None):
    ids, left, db = [], [], postgres and postgres.new_database()
    with server_for_conversations(folder / "first", db) as server:
        warm_up(server)
        for script in TABLES:
            t = Recorder(server, script.__name__, ids)
            next(going_on := script(t))
            left.append((script.__name__, t, going_on, list(t.connected)))
            t.hang_up()
            ids = t.ids
            time.sleep(1)  # so that "My tables" has no ties
    sql, conversations = _dump(server.db, postgres), {}

    with server_for_conversations(folder, restored(sql, folder / "second", postgres)) as server:
        warm_up(server)
        with Recorder(server, "", ids) as t:
            for who in _PEOPLE:
                t.step(who, request="GET /api/tables")
            conversations["my_tables"] = t.steps
        for name, t, going_on, people in left:
            stored = [step for step in t.steps if _was_acknowledged(step)]
            with t.restarted(server, ids):
                for who in people:
                    t.join(who)
                if name != "a_shuffle":  # which would not wait for all these
                    for step in stored[:3] + stored[3:][-7:]:
                        if step["who"] in people and name != "a_practice_deal":
                            assert [message["type"] for message in t.again(step)] == ["ack"]
                next(going_on, None)
                conversations[name] = t.steps

    conversations = json.loads(json.dumps(conversations))
    with server_for_conversations(folder, restored(sql, folder / "third", postgres)) as server:
        warm_up(server)
        for steps in conversations.values():
            replay(server, steps, ids)
    return {"sql": sql, "ids": ids, "conversations": conversations}


def _was_acknowledged(step):
    return any(message["type"] == "ack" for message in step.get("heard", {}).get(step["who"], ()))


def in_sqlite(folder):
    return _write(folder)


def in_postgresql(folder):
    with Postgres() as postgres:
        return _write(folder, postgres)
