"""A family's table, and its members' own links."""

import pytest
from server.club import get, post
from server.tables import deal


@pytest.fixture
def server(club):
    return club


@pytest.fixture
def host(server):
    masha = server.client()
    masha.join(masha.open_table("podkidnoy", name="Masha"))
    return masha


def member(host, **more):
    return post(
        host,
        f"tables/{host.table}/family",
        **{"name": "Бабушка", "settings": {"large": True}} | more,
    )


def opened(server, host, link):
    phone = server.client()
    phone.welcome = post(phone, f"tables/{host.table}/seat", code=link["code"])
    phone.join(host.table)
    return phone


def test_a_members_new_name_and_portrait_reach_their_seat(server, host):
    link = member(host)
    opened(server, host, link)
    changed = {"name": "Баба Валя", "portrait": 2}
    host.http("PATCH", f"api/tables/{host.table}/family/{link['id']}", json=changed)
    assert host.catch_up()["table"]["seats"][1].items() >= changed.items()


def test_a_link_leads_to_its_members_seat_hand_score_and_settings_on_any_device(server, host):
    link = member(host, portrait=4)
    phone = opened(server, host, link)
    assert (phone.welcome["settings"], phone.welcome["seated"]) == ({"large": True}, True)
    deal([host, phone])
    phone.ask("give_up", deal=1)
    deal([host, phone])
    tablet = opened(server, host, link)
    seats = [
        (s["name"], s["portrait"], s["losses"], s["you"]) for s in tablet.state["table"]["seats"]
    ]
    assert seats == [("Masha", None, 0, False), ("Бабушка", 4, 1, True)]
    assert tablet.view["hand"] == phone.view["hand"] != []
    assert phone.catch_up()["deal"]["view"]["hand"] == []
    tablet.ask("leave")
    assert opened(server, host, link).state["table"]["seats"][1]["losses"] >= 1


def test_a_seat_is_added_for_a_member_even_at_a_public_table(server, host):
    host.ask("setup", public=True)
    phones = [opened(server, host, member(host, name=name)) for name in ("Olya", "Petya")]
    assert [phone.state["you"]["seats"] for phone in phones] == [[1], [2]]


def test_a_withdrawn_link_is_dead_and_its_seat_is_free(server, host):
    link = member(host)
    phone = opened(server, host, link)
    post(host, f"tables/{host.table}/family/{link['id']}", "DELETE")
    assert phone.catch_up()["you"]["seats"] == []
    again = phone.http("POST", f"api/tables/{host.table}/seat", json={"code": link["code"]})
    assert (again.status_code, get(host, f"tables/{host.table}/family")) == (404, {"members": []})


def test_only_its_maker_is_shown_a_link_and_only_a_host_makes_one(server, host):
    link, path = member(host), f"tables/{host.table}/family"
    guest = opened(server, host, member(host, name="Petya"))
    assert get(guest, path) == {"members": []}
    assert guest.http("POST", f"api/{path}", json={"name": "X"}).status_code == 403
    for method in ("GET", "PATCH", "DELETE"):
        assert guest.http(method, f"api/{path}/{link['id']}", json={"name": "X"}).status_code == 404
    host.ask("host", seat=1)
    assert [row["code"] for row in get(guest, path)["members"]] == [None, None]
    assert get(host, path)["members"][0]["code"] == link["code"]


def test_a_host_who_tries_a_link_does_not_lose_their_own_seat_by_it(server, host):
    link = member(host)
    assert post(host, f"tables/{host.table}/seat", code=link["code"], check=True)["maker"]
    post(host, f"tables/{host.table}/seat", code=link["code"])
    opened(server, host, link)
    assert host.catch_up()["you"] | {"can": 0} == {
        "host": True,
        "seats": [0],
        "can": 0,
        "cannot_sit": None,
    }


def test_a_family_has_a_limit(host):
    for number in range(24):
        member(host, name=str(number))
    for body, status in (({"name": "One more"}, 409), ({"name": "\u3164"}, 400)):
        assert host.http("POST", f"api/tables/{host.table}/family", json=body).status_code == status
