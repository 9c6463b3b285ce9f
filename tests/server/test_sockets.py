"""What a WebSocket refuses."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from server.tables import seated, whoever_is_asked
from websockets.exceptions import ConnectionClosed, InvalidStatus


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.receive()
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"protocol": 2}, "protocol"),
        ({"type": "sit"}, "malformed"),
        ({"lang": ["ru"]}, "malformed"),
    ],
)
def test_a_bad_hello_is_told_why_and_turned_away(server, hello, code):
    anna = server.client()
    assert anna.join(anna.open_table("nine"), **hello)["code"] == code
    assert close_code(anna) == 4400


def test_a_token_must_be_long_enough_to_be_a_secret(server):
    guest = server.client("password")
    assert guest.join(server.client().open_table("nine"))["code"] == "token"


def test_a_wrong_link_is_told_so_in_its_language(server):
    anna = server.client()
    assert anna.join("a" * 16, lang="ru")["text"] == "Такого стола нет; проверьте ссылку"
    assert close_code(anna) == 4404


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_a_page_of_another_site_cannot_open_a_socket(server, origin):
    anna = server.client()
    table = anna.open_table("nine")
    anna.dial(table, origin=server.url)
    with pytest.raises(InvalidStatus, match="403"):
        anna.dial(table, origin=origin)


def test_a_frame_that_is_too_large_closes_only_its_own_socket(server):
    anna, boris = seated(server, "podkidnoy")
    anna.catch_up()
    anna.send("rename", name="x" * 5000)
    assert close_code(anna) == 1009
    boris.until(lambda state: not state["table"]["seats"][0]["present"])


def test_malformed_messages_get_an_error_each_and_change_nothing(server):
    leader = whoever_is_asked(seated(server, "podkidnoy"))
    before = leader.catch_up()
    good = {"type": "move", "id": "x", "deal": 1, "round": 0, "moves": leader.view["hand"][:1]}
    wrong = st.floats() | st.booleans() | st.lists(st.none() | st.text("7HT\ud800\0", max_size=1))
    spoilt = st.builds(lambda key, value: good | {key: value}, st.sampled_from(list(good)), wrong)

    @settings(derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
    @given(st.text(max_size=20) | st.binary(max_size=20) | spoilt.map(json.dumps))
    def send(frame):
        leader.socket.send(frame)
        assert leader.receive()["code"] == "malformed"

    send()
    assert leader.join()["version"] == before["version"]
    assert leader.ask("move", **good | {"colour": "a later release's field"})["type"] == "ack"


def test_a_message_may_come_in_pieces(server):
    anna = server.client()
    anna.join(anna.open_table("nine"))
    anna.socket.send(['{"type": "rename", "id": "a",', ' "name": "Аня"}'])
    assert anna.answer_to("a")["type"] == "ack"
    anna.socket.send(b"\xff", text=True)
    assert close_code(anna) == 1007
