"""Opening to the home network, for which a second loopback address stands in."""

import asyncio
import socket

import httpx
import pytest
import segno
from serving import LAN_ADDRESS, Client, Server
from starlette.requests import HTTPConnection

from koloda.cli import run
from koloda.errors import KolodaError
from koloda.server import network, serving
from koloda.server.middleware import origin


def has_second_loopback():
    try:
        network.listener(LAN_ADDRESS, 0).close()
    except OSError:
        return False
    return True


two_addresses = pytest.mark.skipif(not has_second_loopback(), reason="only 127.0.0.1 is loopback")


def test_no_link_is_given_that_only_this_machine_could_open(server):
    anna = server.client()
    table = anna.open_table("nine")
    share = anna.http("GET", f"api/tables/{table}/share").json()
    assert (share["link"], share["reach"], share["can_open"]) == (None, "machine", True)
    assert f"port {server.port}" in share["elsewhere"]
    assert anna.http("GET", f"api/tables/{table}/qr.svg").status_code == 404


def test_behind_a_tunnel_the_link_has_the_tunnels_address(server):
    anna = server.client()
    table, through = (
        anna.open_table("nine"),
        {"host": "cards.test", "sec-fetch-site": "same-origin"},
    )
    share = anna.http("GET", f"api/tables/{table}/share", headers=through).json()
    assert (share["link"], share["can_open"]) == (f"https://cards.test/{table}", False)


@pytest.mark.parametrize(
    "headers",
    [{"host": "rebound.test"}, {"x-forwarded-for": "127.0.0.9"}, {"origin": "http://other.test"}],
)
def test_no_other_site_or_tunnel_can_open_the_network(server, headers):
    assert server.client().http("POST", "api/network", headers=headers).status_code == 403


def test_another_machine_cannot_pass_for_this_one_by_saying_localhost():
    def asks(peer):
        scope = {"type": "http", "client": (peer, 1), "headers": [(b"host", b"localhost:8036")]}
        return origin.at_this_machine(HTTPConnection(scope))

    assert [asks(peer) for peer in ("192.168.1.7", "127.0.0.1", "::1")] == [False, True, True]


@two_addresses
def test_one_tap_opens_the_table_to_the_home_network(tmp_path):
    with Server(tmp_path, lazy=True) as server:
        anna, home = server.client(), f"http://{LAN_ADDRESS}:{server.port}"
        table, phone = anna.open_table("nine"), Client(home, "b" * 32)
        with pytest.raises(httpx.ConnectError):
            phone.http("GET", table)
        for _ in range(2):
            assert anna.http("POST", "api/network").json() == {"address": f"{home}/"}
        share = anna.http("GET", f"api/tables/{table}/share").json()
        assert (share["link"], share["reach"]) == (f"{home}/{table}", "network")
        drawn = segno.make_qr(share["link"], error="m").svg_inline(scale=8).split('"')[-2]
        assert drawn in anna.http("GET", share["qr"]).text
        assert phone.join(table)["table"]["game"] == "nine"
        phone.close()


@two_addresses
def test_lan_prints_the_address_and_a_qr_code(tmp_path):
    with Server(tmp_path, "--lan", lazy=True) as server:
        home = f"http://{LAN_ADDRESS}:{server.port}"
        assert Client(home, "b" * 32).http("GET", "api/catalogue").status_code == 200
        assert f"On your home network: {home}/" in server.output and "█" in server.output


def test_a_machine_with_no_network_says_so(monkeypatch):
    monkeypatch.setattr(network, "home_address", lambda: None)
    with pytest.raises(KolodaError, match="not on a network"):
        asyncio.run(network.Network("127.0.0.1", 1).open())


def test_a_busy_port_that_was_asked_for_is_refused_in_one_line(server, tmp_path, capsys):
    arguments = ["serve", "--port", str(server.port), "--db", str(tmp_path / "a.db"), "--lang=en"]
    assert run(arguments) == 2
    assert capsys.readouterr().err.startswith(f"koloda: port {server.port} is busy;")


def test_a_second_koloda_opens_the_first(server, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr(serving, "DEFAULT_PORT", server.port)
    monkeypatch.setattr(serving.webbrowser, "open", opened.append)
    assert run(["serve", "--open", "--lang=en"]) == 0
    assert capsys.readouterr().out == f"Koloda is already running at {server.url}/\n"
    assert opened == [f"{server.url}/"]


def test_a_busy_default_port_gives_way_to_another(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        monkeypatch.setattr(serving, "DEFAULT_PORT", busy)
        assert serving._listen("127.0.0.1", busy) is None
        with serving._listen_further("127.0.0.1") as free:
            assert free.getsockname()[1] != busy


@two_addresses
def test_opening_to_the_home_network_outlasts_a_restart_until_it_is_turned_off(tmp_path):
    def is_open():
        with socket.socket() as phone:
            return phone.connect_ex((LAN_ADDRESS, server.port)) == 0

    with Server(tmp_path, lazy=True) as server:
        server.client().http("POST", "api/network").raise_for_status()
        server.restart()
        server.client().http("GET", "health")
        assert is_open()
        assert "--no-lan" in server.output
        server.client().http("DELETE", "api/network").raise_for_status()
        assert not is_open()
        server.restart()
        server.client().http("GET", "health")
        assert not is_open()
