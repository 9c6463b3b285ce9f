"""A real server with its usual limits, and clients that go past them."""

import json
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

import httpx
import pytest
from server.tables import play, seated
from serving import PATIENCE
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from koloda.terminal.remote.address import Address
from koloda.terminal.remote.connection import Connection


def last_words(client):
    """The last message before the server closes, and its close code."""
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            client.receive()
    return client.heard[-1], closed.value.rcvd.code


def test_a_program_that_waits_for_each_answer_is_slowed_and_never_refused(server):
    anna = server.client()
    table, began = anna.open_table("nine"), time.monotonic()
    anna.join(table)
    for _ in range(280):
        anna.catch_up()
    assert time.monotonic() - began > 30 / 50
    assert {message["type"] for message in anna.heard} == {"state", "pong"}


def test_a_flood_is_refused_in_its_language_while_another_table_plays_on(server):
    players, flooder = seated(server, "podkidnoy"), server.client()
    flooder.join(flooder.open_table("nine"), lang="ru")
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flooder.send("ping")
    play(players, moves=4)
    error, code = last_words(flooder)
    assert (error["code"], code) == ("too_fast", 4429)
    assert error["text"] == "Слишком много сообщений подряд; дождитесь ответов"
    assert len(flooder.heard) < 1000
    assert flooder.join()["type"] == "state"


def test_a_class_can_watch_and_a_player_gets_in_past_the_last_onlooker(server):
    anna = server.client()
    table = anna.open_table("nine")
    pupils = [server.client() for _ in range(51)]
    assert {pupil.join(table)["type"] for pupil in pupils[:50]} == {"state"}
    pupils[50].join(table)
    error, code = last_words(pupils[50])
    assert code == 4429
    assert error["text"].startswith("This table has no room for more onlookers (50 at most)")
    assert anna.join(table)["table"]["onlookers"] == 50
    pupils[0].close()
    anna.until(lambda state: state["table"]["onlookers"] == 49)
    assert pupils[50].join()["type"] == "state"


def test_too_many_tables_are_refused_to_that_token_alone(server):
    greedy, asked = server.client(), {"game": "nine"}
    with httpx.Client(headers={"authorization": f"Bearer {greedy.token}"}, trust_env=False) as own:
        answers = [own.post(f"{server.url}/api/tables", json=asked) for _ in range(105)]
    assert {answer.status_code for answer in answers[:100]} == {201}
    assert (answers[-1].status_code, answers[-1].json()["code"]) == (429, "too_fast")
    assert 0 < int(answers[-1].headers["retry-after"]) <= 36
    assert server.client().open_table("nine")


@pytest.mark.parametrize(("depth", "answer"), [(16, "pong"), (17, "error"), (2000, "error")])
def test_a_message_may_nest_sixteen_deep(server, depth, answer):
    anna = server.client()
    anna.join(anna.open_table("nine"))
    anna.socket.send(f'{{"type": "ping", "more": {"[" * (depth - 1)}{"]" * (depth - 1)}}}')
    heard = anna.receive()
    assert heard["type"] == answer
    assert answer == "pong" or heard["text"] == "A message may be nested 16 levels deep at most"


def test_a_name_of_endless_accents_is_refused_at_once(server):
    asked = {"game": "nine", "name": "a" + "\u0f73" * 80_000, "from": {"deal": "a" * 16}}
    body = json.dumps(asked, ensure_ascii=False).encode()
    answer = server.client().http("POST", "api/tables", content=body)
    assert answer.json()["text"] == "A name may have 20 characters at most"


def test_a_terminal_at_a_busy_server_says_so():
    def refuse(connection, _):
        return connection.respond(429, "")

    with serve(print, "127.0.0.1", 0, process_request=refuse) as busy:
        threading.Thread(target=busy.serve_forever, daemon=True).start()
        address, inbox = f"127.0.0.1:{busy.socket.getsockname()[1]}/{'a' * 16}", SimpleQueue()
        Connection(Address.read(address), "a" * 32, "en", inbox).open()
        assert "is too busy now" in str(inbox.get(timeout=PATIENCE).content)


def test_a_huge_body_is_refused_whether_or_not_it_gives_its_length(server):
    body = json.dumps({"game": "nine", "name": "x" * 3_000_000}).encode()
    for content in (body, iter([body])):
        assert server.client().http("POST", "api/tables", content=content).status_code == 413
