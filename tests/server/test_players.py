"""One player on every device, with a history and a rating, on both kinds of database."""

import json
import time
from contextlib import closing

import httpx
import pytest
import sqlalchemy as sa
from server.club import get, link, played, post
from server.tables import deal
from websockets.exceptions import ConnectionClosed

import koloda
from koloda.server.cluster.store import open_store
from koloda.table import fair


@pytest.fixture
def server(club):
    return club


def sql(server, statement):
    with closing(open_store(str(server.db))) as store, store.engine.begin() as db:
        rows = db.execute(sa.text(statement))
        return rows.all() if rows.returns_rows else None


def is_closed(client):
    with pytest.raises(ConnectionClosed):
        while True:
            client.receive()
    return True


def test_a_second_device_gets_the_seat_the_name_the_settings_and_the_past(server):
    phone, tablet, boris = (server.client() for _ in range(3))
    won = played(phone, boris)
    post(phone, "me", "PATCH", settings={"large": True}, puzzles={"3": "first"})
    deal([phone, boris])
    code = post(phone, "me/codes")["code"]
    assert post(tablet, "me/devices", code=code, check=True)["name"] == "Anna"
    me = post(tablet, "me/devices", code=f" {code[:4]}-{code[4:8]} {code[8:]}")
    assert me == get(phone, "me") == get(tablet, "me")
    assert (me["name"], me["settings"], me["puzzles"]) == ("Anna", {"large": True}, {"3": "first"})
    assert [game["deal"] for game in get(tablet, "me/games")["games"]] == [won]
    tablet.join(phone.table)
    assert tablet.view["hand"] == phone.view["hand"] != []
    assert server.client().http("POST", "api/me/devices", json={"code": code}).status_code == 404


def test_a_code_is_good_for_five_minutes_and_cannot_be_guessed_at(server):
    phone, guesser = server.client(), server.client()
    code = post(phone, "me/codes")["code"]
    ((left,),) = sql(server, f"SELECT max(expires_at) - {int(time.time() * 1000)} FROM codes")
    assert 200_000 < left <= 300_000
    sql(server, "UPDATE codes SET expires_at = expires_at - 300000")
    tries = [guesser.http("POST", "api/me/devices", json={"code": code}) for _ in range(11)]
    assert [answer.status_code for answer in tries] == [404] * 10 + [429]


def test_two_pasts_are_merged_and_nothing_is_lost(server):
    phone, tablet, laptop, boris = (server.client() for _ in range(4))
    first, second = played(phone, boris), played(boris, tablet, names=("Boris", "Anya"))
    together = played(phone, tablet)
    link(tablet, laptop)
    for device, puzzle in ((phone, "1"), (tablet, "2")):
        post(device, "me", "PATCH", puzzles={puzzle: "first"})
    link(phone, tablet)
    assert is_closed(tablet)
    assert get(laptop, "me") == get(phone, "me")
    assert {*get(laptop, "me")["puzzles"]} == {"1", "2"}
    assert [game["deal"] for game in get(laptop, "me/games")["games"]] == [together, second, first]
    assert len(get(laptop, "tables")["tables"]) == 3
    assert laptop.join(phone.table)["you"]["seats"] == [0, 1]
    assert laptop.join(boris.table)["table"]["seats"][1]["losses"] == 1
    (rival,) = get(boris, "me/statistics")["games"][0]["rivals"]
    assert (rival["player"], rival["wins"], rival["losses"]) == (get(phone, "me")["player"], 1, 1)


def test_a_device_that_is_signed_out_is_a_stranger_at_once(server):
    phone, tablet, boris = (server.client() for _ in range(3))
    played(phone, boris)
    link(phone, tablet)
    (lost,) = [device for device in get(tablet, "me/devices")["devices"] if not device["this"]]
    assert boris.http("DELETE", f"api/me/devices/{lost['id']}").status_code == 404
    post(tablet, f"me/devices/{lost['id']}", "DELETE")
    assert is_closed(phone)
    assert phone.join(phone.table)["you"]["seats"] == []
    assert (get(phone, "me/games")["games"], get(phone, "tables")["tables"]) == ([], [])
    assert tablet.join(phone.table)["you"]["seats"] == [0]


def test_a_browser_that_forgot_its_token_is_known_by_its_cookie_and_no_other_site_can_use_it(
    server,
):
    before, after, stranger = (server.client() for _ in range(3))
    table = before.open_table("nine")
    cookie = before.http("POST", "api/me/session").headers["set-cookie"]
    assert {"httponly", "samesite=strict"} <= {*cookie.lower().split("; ")}
    jar = {"cookie": cookie.partition(";")[0]}
    elsewhere = jar | {"origin": "http://example.test"}
    assert stranger.http("POST", "api/me/session", headers=elsewhere).status_code == 403
    for path in ("me", "me/session"):
        method = "POST" if "/" in path else "GET"
        bare = httpx.request(method, f"{server.url}/api/{path}", headers=jar, trust_env=False)
        assert bare.status_code == 401
    assert after.http("POST", "api/me/session", headers=jar).json()["restored"]
    assert [line["id"] for line in get(after, "tables")["tables"]] == [table]


def test_a_recovery_link_works_until_it_is_replaced(server):
    phone = server.client()
    old = post(phone, "me/recovery")["code"]
    for _ in range(3):
        assert post(server.client(), "me/devices", code=old)["player"] == get(phone, "me")["player"]
    post(phone, "me/recovery")
    assert server.client().http("POST", "api/me/devices", json={"code": old}).status_code == 404


def test_a_rated_deal_moves_both_ratings_once_and_the_history_can_be_filtered(server):
    anna, boris = server.client(), server.client()
    rated, friendly = played(anna, boris, rated=True), played(boris, anna)
    own = [get(client, "me")["ratings"]["podkidnoy"] for client in (anna, boris)]
    assert (own[0]["rating"] + own[1]["rating"], own[0]["games"]) == (3000, 1)
    (line,) = get(anna, "me/games?rated=true")["games"]
    assert (line["deal"], line["change"]) == (rated, own[0]["rating"] - 1500) > (rated, 0)
    filters = {
        "result=loss&game=durak": [friendly],
        "people=false": [],
        "people=1": [friendly, rated],
    }
    for query, deals in filters.items():
        assert [game["deal"] for game in get(anna, f"me/games?{query}")["games"]] == deals
    for query in ("result=won", "game=poker", "before=x"):
        assert anna.http("GET", f"api/me/games?{query}").status_code == 400


def test_a_long_history_comes_in_pages_and_the_leaderboard_has_only_the_willing(server):
    anna = server.client()
    anna.join(anna.open_table("prostoy", name="Anna", rated=True))
    for number in range(1, 53):
        deal([anna])
        anna.ask("give_up", deal=number)
    for query in ("", "?result=loss"):
        first = get(anna, f"me/games{query}")
        rest = anna.http("GET", first["next"]).json()
        assert (len({game["deal"] for game in first["games"] + rest["games"]}), rest["next"]) == (
            52,
            None,
        )
    assert len(json.loads(anna.http("GET", "api/me/data").text)["games"]) == 52
    me, stranger = get(anna, "me"), server.client()
    ((text,),) = sql(server, "SELECT tally FROM standings WHERE game = 'prostoy'")
    settled = json.dumps(json.loads(text) | {"rating": [1000, 80]}).replace(":", r"\:")
    sql(server, f"UPDATE standings SET tally = '{settled}' WHERE game = 'prostoy'")
    for public in (False, True, False):
        post(anna, "me", "PATCH", public=public)
        board = get(stranger, "leaderboards/prostoy")["players"]
        assert [row["player"] for row in board] == [me["player"]] * public
        assert stranger.http("GET", f"api/players/{me['player']}").status_code == (
            200 if public else 404
        )


def test_a_deleted_players_name_is_nowhere_and_the_others_keep_their_records(server):
    anna, boris, tablet = (server.client() for _ in range(3))
    names = ("Zinaida", "Boris")
    left = played(boris, anna, names[::-1])
    assert anna.ask("leave")["type"] == "ack"
    ended = played(anna, boris, names, rated=True)
    deal([anna, boris])
    link(anna, tablet)
    data = json.loads(tablet.http("GET", "api/me/data").text)
    assert [koloda.load(game["record"]).notes["names"][game["seat"]] for game in data["games"]] == [
        names[0]
    ] * 2
    post(tablet, "me", "DELETE")
    for device in (anna, tablet):
        assert get(device, "me")["player"] != data["me"]["player"]
        assert (get(device, "me/games")["games"], get(device, "tables")["tables"]) == ([], [])
    games = get(boris, "me/games")["games"]
    assert [(game["result"], game["deal"]) for game in games][1:] == [
        ("loss", ended),
        ("win", left),
    ]
    for game in games:
        assert all(fair.check(koloda.load(boris.http("GET", game["record"]).text)).values())
    with closing(open_store(str(server.db))) as store, store.engine.connect() as db:
        for table in sa.inspect(db).get_table_names():
            assert names[0] not in str(db.exec_driver_sql(f"SELECT * FROM {table}").all()), table


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"name": "x" * 21}, 400),
        ({"settings": []}, 400),
        ({"block": ["me"]}, 400),
        ({"settings": {"a": "\ud83d"}}, 400),
        ({"puzzles": {"a": "x" * 70_000}}, 413),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(server, body, status):
    anna = server.client()
    before = get(anna, "me")
    assert (
        anna.http("PATCH", "api/me", content=json.dumps(body | {"public": True})).status_code
        == status
    )
    assert get(anna, "me") == before


@pytest.mark.parametrize("number", ["NaN", "1e999", "-" + "9" * 4300], ids=lambda text: text[:5])
def test_a_number_that_could_not_be_read_back_is_refused(server, number):
    anna, body = server.client(), '{"name": "Anna", "settings": {"a": ' + number + "}}"
    assert anna.http("PATCH", "api/me", content=body).status_code == 400
    assert get(anna, "me")["settings"] == {}
