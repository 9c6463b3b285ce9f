"""The owner's own bots at a server's tables."""

import asyncio
import time
from contextlib import suppress

import psutil
from msgspec.structs import replace
from own_bots import asked, write_bots
from server.tables import play
from serving import Server
from table.bench import Bench
from table.memory import Compiler

import koloda
from koloda.server.bots import BotPool
from koloda.table.core.autoplay import GIVES_WAY
from koloda.table.core.commands import AskBot
from koloda.table.protocol.fields import Level


def against_mine(server, cards):
    anna, options = server.client(), {"cards": cards}
    anna.join(anna.open_table("durak", start=True, level="mybot:Mine", rated=True, options=options))
    anna.until(lambda state: state["deal"] and state["deal"]["view"])
    return anna


def test_it_is_a_level_that_only_the_owner_names_and_whose_faults_stop_no_table(tmp_path):
    spec = f"{write_bots(tmp_path)}:Mine"
    with Server(tmp_path, "--bots", spec, pace="instant", seed=1, lazy=True) as server:
        boris = against_mine(server, 52)  # with which it raises
        play([boris], 3)
        notices = [n["text"] for heard in boris.heard for n in heard.get("notices", ())]
        assert [text for text in notices if text.startswith("Mine could not move")]
        assert server.output.count("ZeroDivisionError: division by zero (mybot.py:10)") == 1
        seats = boris.deal["seats"], boris.state["table"]["seats"]
        assert [own[1]["level"] for own in seats] == ["casual", "mybot:Mine"]

        anna = against_mine(server, 24)
        levels = anna.http("GET", "api/catalogue").json()["levels"]
        assert levels[len(koloda.LEVELS) :] == [{"name": "mybot:Mine", "text": "Mine"}]
        for unnamed in ("mybot:Cheats", spec):
            assert anna.ask("seat", seat=1, bot=unnamed)["type"] == "error"
        play([anna])
        assert (anna.deal["seats"][1]["kind"], anna.deal["rated"]) == ("bot", False)
        game = koloda.load(anna.http("GET", f"api/records/{anna.deal['id']}").text)
        assert len(asked(tmp_path)) == [seat for seat, _ in game.moves].count(1)
        assert (game.notes["bots"], len(game.notes["date"])) == (["", "mybot:Mine"], 10)
        assert anna.http("GET", "api/me/games").json()["games"]
        assert anna.http("GET", "api/me").status_code == 200

        children = psutil.Process(server.pid).children()
        (child,) = [one for one in children if "own_bots" in one.cmdline()[-1]]
        server.kill()
        deadline = time.monotonic() + 10
        with suppress(psutil.NoSuchProcess):
            while child.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, "the bot has outlived its server"
                time.sleep(0.02)


def test_one_that_is_no_longer_named_gives_way_to_casual(monkeypatch):
    monkeypatch.setattr(Level, "choices", ("mybot:Mine",))
    table = Bench("podkidnoy", people=1, players=2, start=True, level="mybot:Mine")
    game = koloda.setup("durak", ["7H 7C", "8H 9C"], trump="S", leader=1)
    moves = asyncio.run(
        BotPool(Compiler()).choose(replace(table.state, game=game), AskBot(1, "turn"))
    )
    assert (moves[0], moves[-1]) == ((1, koloda.bot().choose(game.view(1))), (1, GIVES_WAY))
