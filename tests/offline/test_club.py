"""The offline site's history, statistics and ratings."""

import json

from offline.tabs import Storage, Tab
from serving import Server
from table.people import in_a_loop

DEALS = [
    {"game": "podkidnoy", "rated": True, "bots": [{"level": "novice", "character": 4}]},
    {"game": "podkidnoy", "rated": True, "players": 4, "options": {"teams": True}},
    {"game": "podkidnoy"},
]
QUESTIONS = ["", "/statistics?lang=ru", "/games", "/games?rated=true&game=durak&result=loss"]
QUESTIONS += ["/games?people=true", "/games?game=poker", "/games?before=x"]


def without_ids(text):
    own = {"player", "deal", "table", "record", "ended", "day"}
    return json.loads(text, object_hook=lambda d: {k: v for k, v in d.items() if k not in own})


async def lose(tab, **asked):
    await tab.start(**asked)
    await tab.send("give_up")


async def counted(tab):
    games = (await tab.ask("GET", "api/me/games"))["games"]
    (statistics,) = (await tab.ask("GET", "api/me/statistics"))["games"]
    assert (statistics["deals"], statistics["rating"]["rating"]) == (len(games), games[0]["rating"])
    return [game["rating"] for game in games]


@in_a_loop
async def test_the_same_deals_are_counted_as_a_server_counts_them(tmp_path):
    tab = Tab(Storage())
    with Server(tmp_path, lazy=True, pace="instant") as server:
        masha = server.client()
        for asked in DEALS:
            await lose(tab, name="Masha", **asked)
            await tab.ask("GET", "api/me")  # so that the rest is added to what has been counted
            masha.join(masha.open_table(start=True, name="Masha", **asked))
            masha.until(lambda state: state["deal"]["asked"])
            masha.ask("give_up", deal=1)
        for question in QUESTIONS:
            theirs = masha.http("GET", f"api/me{question}")
            own = json.dumps(await tab.ask("GET", f"api/me{question}"))
            assert (without_ids(own), tab.status) == (without_ids(theirs.text), theirs.status_code)
    assert (await tab.ask("GET", "api/me"))["ratings"]["podkidnoy"]["games"] == 2


@in_a_loop
async def test_a_deal_that_is_brought_from_another_device_counts_once_and_in_its_turn():
    phone, tablet = Tab(Storage()), Tab(storage := Storage())

    async def bring(source, target):
        return await target.ask("POST", "api/import", await source.ask("GET", "api/export"))

    await lose(phone, rated=True, level="novice")
    await lose(tablet, rated=True)
    alone = await counted(tablet)
    await bring(phone, tablet)
    both = await counted(tablet)
    assert both[1:] == await counted(phone) and both[0] < alone[0]

    await tablet.join(phone.table)
    for tab in (phone, tablet):
        await tab.send("deal")
        await tab.join(phone.table)
        await tab.send("give_up")
    assert (await bring(phone, tablet))["copied"] == 1
    assert len(await counted(tablet)) == 4
    assert await counted(Tab(storage)) == await counted(tablet)


@in_a_loop
async def test_a_file_with_a_damaged_result_is_refused():
    await lose(tab := Tab(Storage()), rated=True)
    text = json.dumps(await tab.ask("GET", "api/export"))
    for old, new in [
        ('"who": "me"', '"who": "you"'),
        ('"win", "level": "casual"', '"win", "level": "a b"'),
    ]:
        assert old in text
        other = Tab(storage := Storage())
        await other.ask("POST", "api/import", text.replace(old, new).encode())
        assert (other.status, storage.rows) == (400, {})
