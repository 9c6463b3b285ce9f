import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from serving import PATIENCE, Server
from websockets.sync.server import serve

import koloda
from koloda.terminal.console.screen import Screen
from koloda.terminal.remote import client
from koloda.terminal.remote.address import Address, seat_token
from koloda.terminal.remote.bot_client import BotClient

TABLE = "k7qm2xw9fh3tnb5d"
BOTS = """
import koloda

class First:
    def choose(self, view):
        assert isinstance(view, koloda.View) and view.sample(seed=1).view(view.seat) == view
        return view.legal_moves()[0]

class Cheat:
    def choose(self, view):
        return "pull 1"

class Broken:
    def choose(self, view):
        return 1 / 0
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), pace="instant", seed=1, lazy=True) as server:
        yield server


@pytest.fixture(autouse=True)
def no_chance_from_the_client(monkeypatch):
    monkeypatch.setattr(client, "secrets", SimpleNamespace(token_hex=lambda size: "00" * size))


class Host:
    """Opens a table, deals once the guest has sat down, and leaves its own cards to a bot."""

    def __init__(self, server, game, **settings):
        self.client = server.client()
        self.client.join(self.client.open_table(game, name="Masha", **settings))
        self.link = f"{server.url}/{self.client.table}"

    def people(self):
        seats = self.client.catch_up()["table"]["seats"]
        return [seat["name"] for seat in seats if seat["kind"] == "person"]

    def deal(self):
        self.client.until(lambda state: state["table"]["seats"][1]["kind"] == "person")
        self.client.ask("deal")
        self.client.until(lambda state: state["table"]["status"] in ("playing", "over"))
        self.client.ask("stand_in", deal=self.client.deal["number"], on=True)

    def while_dealing(self, play):
        dealing = threading.Thread(target=self.deal, daemon=True)
        dealing.start()
        ran = play()
        dealing.join(PATIENCE)
        return ran

    def result(self):
        record = self.client.until(lambda state: state["deal"]["record"])["deal"]["record"]
        return koloda.load(self.client.http("GET", record).text).result


@pytest.mark.parametrize("game", ["podkidnoy", "prostoy", "nine", "akulina"])
def test_a_users_bot_is_given_real_views_and_plays_a_deal_out(cli, server, game):
    Path("mybots.py").write_text(BOTS)
    host = Host(server, game)
    ran = host.while_dealing(lambda: cli(f"join {host.link} --bot mybots.py:First --deals 1"))
    assert (ran.code, ran.err) == (0, "")
    won = 1 in host.result().winners
    assert ["First", str(int(won))] in [line.split()[:2] for line in ran.lines]
    assert host.people() == ["Masha"]


@pytest.mark.parametrize(("game", "line"), [("podkidnoy", "1"), ("drunkard", "авто")])
def test_a_person_plays_a_deal_as_at_a_local_table(cli, server, game, line):
    host = Host(server, game, options={"cards": 24, "jokers": True})
    command = f"join {host.link} --name Петя --deals 1 --lang ru"
    ran = host.while_dealing(lambda: cli(command, "сдать", *[line] * 500))
    assert (ran.code, ran.err) == (0, "")
    assert "Колода: 24 карты; Джокеры" in ran.lines
    result = host.result()
    score = [str(int(1 in seats)) for seats in (result.winners, result.losers)]
    assert ["Петя", *score] in [line.split()[:3] for line in ran.lines]


def test_the_seat_is_kept_between_runs_and_a_refusal_says_why(cli, server):
    host = Host(server, "prostoy")
    first = cli(f"join {host.link} --name Petya")
    assert f"koloda join {host.link} --name Petya" in first.lines
    host.deal()
    again = cli(f"join {host.link}", "pull 1", "undo")
    assert "Prostoy Durak has no move “pull 1”" in again.lines
    assert "Your hand:" in again.out
    assert host.people() == ["Masha", "Petya"]


def test_resigning_asks_first(cli, server):
    host = Host(server, "prostoy")
    cli(f"join {host.link} --name Petya")
    host.deal()
    cli(f"join {host.link}", "resign", "")
    assert host.client.catch_up()["deal"]["outcome"] is None
    cli(f"join {host.link}", "resign", "yes")
    assert host.client.catch_up()["deal"]["outcome"]["gave_up"] == 1


def test_a_host_alone_with_bots_can_take_the_level_that_is_suggested(cli, server):
    host = Host(server, "podkidnoy")
    cli(f"join {host.link} --name Petya")
    host.client.ask("leave")
    ran = cli(f"join {host.link}", "level", *["deal", "resign", "yes"] * 3, "level")
    assert "The table suggests no other level just now" in ran.lines
    assert ran.out.count("3 losses in a row. Try easier bots? Type “level”") == 1
    deal = host.client.catch_up()["deal"]
    assert (deal["number"], deal["seats"][0]["level"]) == (4, "novice")


def test_a_restarted_server_gives_the_same_seat_back(tmp_path):
    with Server(tmp_path, pace="instant", seed=1, lazy=True) as server:
        host = Host(server, "prostoy")
        command = [sys.executable, "-m", "koloda", "join", host.link, "--name", "Petya"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(command, **pipes, env=os.environ | {"PYTHONUTF8": "1"}) as petya:
            watchdog = threading.Timer(PATIENCE, petya.kill)
            watchdog.start()
            try:
                host.deal()
                assert any("Your hand:" in line for line in petya.stdout)
                server.kill()
                assert any("The connection is lost" in line for line in petya.stdout)
                server.start()
                assert any("Connected again" in line for line in petya.stdout)
                made = host.client.join()["deal"]["view"]["move"]
                print("1", file=petya.stdin, flush=True)
                assert any(line.startswith("  You ") for line in petya.stdout)
                assert host.client.catch_up()["deal"]["view"]["move"] > made
                assert host.people() == ["Masha", "Petya"]
            finally:
                watchdog.cancel()
                petya.kill()


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("Cheat", "the bot chose 'pull 1': Prostoy Durak has no move “pull 1”"),
        ("Broken", "the bot failed: ZeroDivisionError: division by zero (mybots.py:15)"),
    ],
)
def test_a_bot_that_goes_wrong_is_stopped_with_one_line(cli, server, bot, reason):
    Path("mybots.py").write_text(BOTS)
    host = Host(server, "prostoy")
    ran = host.while_dealing(lambda: cli(f"join {host.link} --bot mybots.py:{bot}"))
    assert (ran.code, ran.err) == (2, f"koloda: {reason}\n")


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("mybots:Frist", "mybots has no 'Frist'. Choose from: First, Cheat, Broken."),
        ("mybots.py", "give a bot as module:Class or file.py:Class, not 'mybots.py'"),
        ("mybots:koloda", "koloda is not a bot: it has no method choose(view)"),
        ("absent:Bot", "the bot failed: ModuleNotFoundError: No module named 'absent'"),
        ("causal", "There is no bot 'causal'. Did you mean casual?"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused(cli, server, bot, reason):
    Path("mybots.py").write_text(BOTS)
    assert cli(f"join {server.url}/{TABLE} --bot {bot}").refusal == reason


def test_the_cards_that_a_bot_adds_out_of_turn_go_with_its_move():
    def moves(interject):
        bot = SimpleNamespace(choose=lambda view: "7C", interject=interject)
        seated = BotClient(Screen("en"), Address.read(f"127.0.0.1/{TABLE}"), "", "", bot)
        game = koloda.setup("durak", hands=["7C 7D 7H AD", "8C 8D 8H 9D"], trump="S", leader=0)
        return seated._moves(game.view(0))

    assert moves(lambda view: view.legal_moves()[0]) == ["7C", "7D", "7H"]
    assert moves(lambda view: None) == ["7C"]
    with pytest.raises(koloda.KolodaError, match="the bot chose 'AD'"):
        moves(lambda view: "AD")
    with pytest.raises(koloda.KolodaError, match="the bot failed: ZeroDivisionError"):
        moves(lambda view: 1 / 0)


def test_a_wrong_link_is_one_clear_line(cli, server):
    assert "is not a table's link" in cli(f"join {server.url}").refusal
    assert "the server says: There is no such table" in cli(f"join {server.url}/{TABLE}").refusal
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        link = f"http://127.0.0.1:{deaf.getsockname()[1]}/{TABLE}"
        assert cli(f"join {link}").refusal.startswith(f"cannot reach {link}: ")


def test_a_link_gives_the_socket_under_the_servers_own_root():
    address = Address.read(f"https://Cards.example/club/{TABLE.upper()}/?lang=ru")
    assert address.socket == f"wss://cards.example/club/api/tables/{TABLE}/socket"


def test_a_token_serves_one_player_at_one_table_in_one_run_at_a_time():
    def token(link, name=""):
        return seat_token(Address.read(link), "casual", name)

    with token(f"one.example/{TABLE}") as first, token(f"one.example/{TABLE}") as second:
        assert first != second
    with token(f"one.example/{TABLE}") as again, token(f"two.example/{TABLE}") as elsewhere:
        assert again in (first, second)
        assert elsewhere not in (first, second)
    with token(f"one.example/{TABLE}", "Petya") as other:
        assert other not in (first, second)


def test_what_a_server_sends_stays_text(cli):
    def talk(peer):
        peer.recv()
        peer.send(json.dumps({"type": "said", "name": "[red]\x1b]0;x\x07", "text": "a\nb"}))
        peer.send(json.dumps({"type": "state", "table": []}))
        list(peer)

    with serve(talk, "127.0.0.1", 0) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        ran = cli(f"join 127.0.0.1:{mock.socket.getsockname()[1]}/{TABLE}")
    assert ran.lines == ["[red]?]0;x?: a b"]
    assert ran.err == "koloda: the server sent something that this Koloda cannot read\n"
