"""The owner's own bots at a server's tables."""

import psutil
from own_bots import FAULTS, asked, write_bots
from server.tables import play
from serving import Server

import koloda


def against(server, level):
    anna = server.client()
    anna.join(anna.open_table("durak", start=True, level=level, rated=True, options={"cards": 24}))
    anna.until(lambda state: state["deal"] and state["deal"]["view"])
    return anna


def test_they_are_levels_that_only_the_owner_names_and_whose_faults_stop_no_table(tmp_path):
    file = write_bots(tmp_path)
    with Server(
        tmp_path, "--bots", f"{file}:Mine,{file}:Raises", pace="instant", seed=1, lazy=True
    ) as server:
        anna = against(server, "mybot:Mine")
        levels = anna.http("GET", "api/catalogue").json()["levels"]
        assert levels[len(koloda.LEVELS)] == {"name": "mybot:Mine", "text": "Mine"}
        for unnamed in ("mybot:Cheats", f"{file}:Mine"):
            assert anna.ask("seat", seat=1, bot=unnamed)["type"] == "error"
        play([anna])
        assert (anna.deal["seats"][1]["kind"], anna.deal["rated"]) == ("bot", False)
        game = koloda.load(anna.http("GET", f"api/records/{anna.deal['id']}").text)
        assert len(asked(tmp_path)) == [seat for seat, _ in game.moves].count(1)
        assert (game.notes["bots"], len(game.notes["date"])) == (["", "mybot:Mine"], 10)
        assert anna.http("GET", "api/me/games").json()["games"]

        boris = against(server, "mybot:Raises")
        play([boris])
        notices = [n["text"] for heard in boris.heard for n in heard.get("notices", ())]
        assert [text for text in notices if text.startswith("Raises could not move")]
        assert server.output.count(FAULTS["Raises"]) == 1
        seats = boris.deal["seats"], boris.state["table"]["seats"]
        assert [own[1]["level"] for own in seats] == ["casual", "mybot:Raises"]

        clara, children = against(server, "mybot:Mine"), psutil.Process(server.pid).children()
        server._arguments = ()
        server.restart()
        clara.join()
        clara.until(lambda state: state["deal"]["view"])
        play([clara])
        assert clara.deal["seats"][1]["level"] == "casual"
        assert children
        assert not [c for c in children if c.is_running() and c.status() != psutil.STATUS_ZOMBIE]
