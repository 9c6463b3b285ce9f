import os

import pytest
from server.tables import deal, play, seated, whoever_is_asked
from serving import PATIENCE, Server
from websockets.exceptions import ConnectionClosed

import koloda
from koloda.table import fair

KEPT = ("view", "waiting", "passing", "commitment", "picks", "seats")


def leave_a_card_waiting(players):
    """Play on until someone can throw in early, and give that player and the message."""
    while asked := whoever_is_asked(players):
        for client in players:
            if cards := [move for move in client.view["early_moves"] if move != "pass"]:
                sent = {"id": "early", "deal": 1, "round": client.view["round"], "moves": cards[:1]}
                assert client.ask("move", **sent)["type"] == "ack"
                return client, sent
        asked.move(asked.view["legal_moves"][0])
    raise AssertionError("nobody could throw in")


def test_a_server_killed_in_mid_bout_loses_nothing_and_counts_nothing_twice(tmp_path):
    with Server(tmp_path, pace="instant", seed=1, lazy=True) as server:
        players = seated(server, "podkidnoy", people=3)
        eager, sent = leave_a_card_waiting(players)
        before = [client.catch_up() for client in players]
        assert eager.deal["waiting"] and eager.view["table"]["pairs"]

        server.restart()
        for client in players:
            assert client.join()["table"]["status"] == "playing"
        assert eager.ask("move", **sent)["type"] == "ack"
        for client, earlier in zip(players, before, strict=True):
            state = client.catch_up()
            assert (state["version"], state["table"]) == (earlier["version"], earlier["table"])
            assert [state["deal"][key] for key in KEPT] == [earlier["deal"][key] for key in KEPT]

        play(players)
        game = koloda.load(eager.http("GET", eager.deal["record"]).text)
        assert all(fair.check(game).values())
        assert game.notes["fair_deal"]["commitment"] == before[0]["deal"]["commitment"]

        code = server.stop(PATIENCE)
        if os.name != "nt":  # where there is no SIGTERM, this was another kill
            assert (code, list(tmp_path.glob("*-wal"))) == (0, [])
            for client in players:
                with pytest.raises(ConnectionClosed, match="1012"):
                    client.until(lambda _: False)
        server.start()
        for client in players:
            assert client.join()["table"]["deals"] == 1
        deal(players)
        assert [players[0].view["dealer"]] == list(game.result.losers)
        assert "Traceback" not in server.output
