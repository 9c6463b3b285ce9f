"""The worker's Python: its store, and its answers beside a server's."""

import asyncio
import json
from pathlib import Path

import pytest
from offline.tabs import Storage, Tab
from serving import Server
from table.people import in_a_loop

import koloda

FIXTURES = Path(__file__).parent / "fixtures"
REAL_CARDS = b"""{"game": "durak", "hand": ["7H", "7C", "9D", "KS", "6S", "QD"], "trump": "JS",
"leader": 1, "entries": [{"steps": [[1, "8D"]]}]}"""


async def reopened(storage, table):
    tab = Tab(Storage(storage.rows))
    await tab.join(table)
    return tab.deal["view"]


@in_a_loop
async def test_what_is_shown_is_stored_and_a_repeat_counts_once():
    tab = Tab(storage := Storage())
    table = await tab.start()
    await tab.play(3)
    assert await tab.move(id="twice") == "ack"
    view = tab.deal["view"]
    assert await tab.move(id="twice") == "ack"
    assert tab.deal["view"] == view == await reopened(storage, table)
    storage.full = True
    assert await tab.move() == "error"
    assert tab.deal["view"] == view == await reopened(storage, table)


@pytest.mark.parametrize("told", [True, False])
@in_a_loop
async def test_two_tabs_play_one_game(told):
    storage = Storage()
    one, other = Tab(storage, told), Tab(storage, told)
    await other.join(table := await one.start())
    await asyncio.gather(one.move(0), other.move(-1))
    await one.send("stand_in", on=True)
    await one.until(lambda: one.deal["outcome"])
    await one.send("deal")
    if told:
        await other.until(lambda: other.deal["number"] == 2)
    (past,) = (await other.ask("GET", f"api/tables/{table}/deals"))["deals"]
    game = koloda.load(await other.ask("GET", past["record"]))
    assert list(game.result.losers) == past["outcome"]["losers"]
    for tab in (one, other):
        for view in (
            m["deal"]["view"] for m in tab.heard if m.get("deal", {}).get("id") == past["id"]
        ):
            while view and len(game.moves) > view["move"]:
                game.undo()
            assert view in (None, game.view(0).to_dict())
            game = koloda.load(await other.ask("GET", past["record"]))


@in_a_loop
async def test_an_earlier_deal_says_who_cut_and_became_the_fool():
    tab = Tab(Storage())
    table = await tab.start("prostoy")
    await tab.send("give_up")
    await tab.send("sit", seat=1, name="Boris")
    await tab.send("deal")
    await tab.until(lambda: tab.deal["number"] == 2)
    await tab.send("entropy", commitment=tab.deal["commitment"], value="0" * 64)
    await tab.settled()
    await tab.send("give_up", seat=0)
    assert (await tab.send("cut"))["type"] == "ack"
    listed = (await tab.ask("GET", f"api/tables/{table}/deals"))["deals"]
    assert [(d["outcome"]["losers"], d["cut_by"]) for d in listed] == [([0], 1), ([0], None)]


@in_a_loop
async def test_a_table_that_is_not_there_ends_the_connection_for_good():
    heard = []
    Tab(Storage()).app.connect("none", heard.append, heard.append).receive(
        '{"type": "hello", "protocol": 1}'
    )
    await Tab.until(None, lambda: len(heard) == 2)
    assert (json.loads(heard[0])["code"], heard[1]) == ("not_found", 4404)


@in_a_loop
async def test_it_answers_as_a_server_does(tmp_path):
    tab = Tab(Storage())
    await tab.start(options={"cards": 24})
    assert (await tab.ask("POST", f"api/tables/{tab.table}/hint"))["move"]
    await tab.play(2)
    await tab.send("give_up")
    record = (await tab.ask("GET", tab.deal["record"])).encode()
    assert await tab.ask("GET", f"{tab.deal['record']}/proof") == tab.deal["proof"]
    questions = [
        *(("GET", f"api/{path}", b"") for path in ("lessons/durak?lang=ru", "lessons/poker")),
        *(("GET", f"api/lessons/durak.{topic}", b"") for topic in ("taking", "cheating")),
        *(("GET", f"api/puzzles{more}", b"") for more in ("?day=2026-01-02", "?day=x", "/0")),
        *(("GET", f"api/puzzles/1{more}", b"") for more in ("", "?solution=1", "?moves=ZZ")),
        *(("GET", f"api/{kind}/{'a' * 16}", b"") for kind in ("records", "replays", "reviews")),
        *(("POST", "api/replays?seat=1&open=1", body) for body in (record, b"x", b"#" * 2**19)),
        *(("POST", "api/tables", body) for body in (b"{}", b'{"game": "durak", "players": 9}')),
        *(("GET", f"api/drill?seed=5&level={level}", b"") for level in (1, 9)),
        *(("POST", f"api/retries?move={number}", record) for number in (1, 999)),
        *(("POST", "api/habits", body) for body in (b'{"deals": {}}', b"{}")),
        ("POST", "api/mistakes?seat=0", record),
        ("POST", "api/reviews?lang=ru", record),
        *(("POST", "api/real-cards?lang=ru", body) for body in (REAL_CARDS, b'{"game": "war"}')),
    ]
    with Server(tmp_path, lazy=True) as server:
        for method, url, body in questions:
            theirs = server.client().http(method, url, content=body)
            last = json.loads(theirs.text.splitlines()[-1])
            assert (await tab.ask(method, url, body), tab.status) == (last, theirs.status_code), url
    assert json.loads(tab.lines[-1])["stage"] == "working"
    start = {"from": {"deal": tab.deal["id"], "after": 1, "seat": 1}}
    await tab.join((await tab.ask("POST", "api/tables", start))["id"])
    assert tab.deal["practice"]
    await tab.ask("DELETE", f"api/tables/{tab.table}")
    assert len((await tab.ask("GET", "api/tables"))["tables"]) == 1


async def moved(source, target):
    counts = await target.ask("POST", "api/import", await source.ask("GET", "api/export"))
    return {name: count for name, count in counts.items() if count}


@in_a_loop
async def test_games_move_to_another_device_and_back_and_none_is_lost():
    phone, tablet = Tab(first := Storage()), Tab(second := Storage())
    table = await phone.start()
    await phone.send("give_up")
    await phone.send("deal")
    await phone.join(table)
    assert await moved(phone, tablet) == {"added": 1}
    assert first.rows == second.rows
    await tablet.join(table)
    await tablet.play(1)
    assert await moved(phone, tablet) == {"known": 1}
    assert await moved(tablet, phone) == {"updated": 1}
    await phone.until(lambda: phone.deal["view"] == tablet.deal["view"])

    await phone.play(1)
    await tablet.play(2)
    assert await moved(tablet, phone) == {"copied": 1}
    assert await moved(tablet, phone) == {"known": 1}
    (copy,) = {line["id"] for line in (await phone.ask("GET", "api/tables"))["tables"]} - {table}
    assert await reopened(first, table) == phone.deal["view"]
    assert await reopened(first, copy) == tablet.deal["view"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"format": 1', '"format": 2', "newer"),
        ('"podkidnoy"', '"bridge"', "newer"),
        ('"changes": [', '"changes": [{}, ', "damaged"),
        ('"pass"', '"take"', "damaged"),
        ('"dealer": 0', '"dealer": 40', "damaged"),
        ('"tables"', "tables", "damaged"),
    ],
)
@in_a_loop
async def test_a_bad_file_says_why_and_changes_nothing(old, new, said):
    tab, text = Tab(storage := Storage()), (FIXTURES / "export-1.json").read_text("utf-8")
    assert old in text
    assert said in (await tab.ask("POST", "api/import", text.replace(old, new).encode()))["text"]
    assert storage.rows == {}


@in_a_loop
async def test_the_first_formats_open_whole():
    stored, imported = Storage(json.loads((FIXTURES / "storage-1.json").read_bytes())), Storage()
    await Tab(imported).ask("POST", "api/import", (FIXTURES / "export-1.json").read_bytes())
    for storage in (stored, imported):
        tab = Tab(storage)
        (line,) = (await tab.ask("GET", "api/tables"))["tables"]
        await tab.join(line["id"])
        assert (line["names"], tab.deal["number"]) == (["Маша", "Yaga"], 2)
        await tab.play()
        past = (await tab.ask("GET", f"api/tables/{tab.table}/deals"))["deals"]
        assert [koloda.load(await tab.ask("GET", deal["record"])).name for deal in past] == [
            *("podkidnoy", "podkidnoy")
        ]
