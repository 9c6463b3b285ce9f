import asyncio
import json
from types import SimpleNamespace

import msgspec
import pytest
from server.tables import play, seated, whoever_is_asked

import koloda
from koloda.server.http import coaching
from koloda.table.errors import Refusal
from koloda.table.protocol import answers, codec, documents


def alone(server, game, **asked):
    client = server.client()
    client.join(client.open_table(game, start=True, **asked))
    client.until(lambda state: state["deal"]["asked"])
    return client


def hint(client, table=None, lang="en"):
    path = f"api/tables/{table or client.table}/hint?lang={lang}"
    while (answer := client.http("POST", path)).status_code == 503:
        assert "getting ready" in answer.json()["text"]
    return answer


def go_on(client, **start):
    return client.http("POST", "api/tables", json={"from": start, "level": "novice"})


def test_a_hint_is_the_librarys_for_the_askers_view(server):
    from koloda.engine.transport import unpack_view

    anna = alone(server, "podkidnoy")
    packed = anna.join(packed=True)["deal"]["packed"]
    expected = koloda.hint(unpack_view(koloda.rules("podkidnoy"), packed)).to_dict("ru")
    where = {"deal": anna.deal["id"], "at": anna.view["move"]}
    hint(anna)
    assert hint(anna, lang="ru").json() == where | expected


def test_a_hint_is_refused_to_strangers_and_among_people_unless_the_host_allows_it(server):
    strict, lenient = seated(server, "nine", 3), seated(server, "nine", 3, hints=True)
    assert hint(whoever_is_asked(strict)).status_code == 403
    mover = whoever_is_asked(lenient)
    assert hint(mover).json()["move"] in mover.view["legal_moves"]
    assert sorted(hint(client).status_code for client in lenient) == [200, 409, 409]
    assert hint(server.client(), mover.table).status_code == 403
    assert hint(mover, "a" * 16).status_code == 404
    path = f"api/tables/{mover.table}/hint"
    assert mover.http("POST", path, headers={"authorization": ""}).status_code == 401


def test_a_hint_says_so_while_the_coach_is_compiling(monkeypatch):
    monkeypatch.setattr(coaching, "_LOADING", 0.01)
    kernels = SimpleNamespace(prepare=lambda *_: asyncio.Event().wait())
    with pytest.raises(Refusal, match="hint_preparing"):
        asyncio.run(coaching.coach_ready(kernels, "nine"))


def test_a_take_back_is_stored_and_the_record_has_only_the_moves_that_stood(server):
    anna = alone(server, "podkidnoy")
    before, first = anna.view, anna.deal["id"]
    play([anna], 1)
    whoever_is_asked([anna])
    assert anna.ask("take_back", deal=1)["type"] == "ack"
    assert (anna.view, anna.deal["continues"]) == (before, False)
    anna.ask("give_up", deal=1)
    game = koloda.load(anna.http("GET", anna.deal["record"]).text)
    assert (game.view(0).to_dict(), game.notes["take_backs"]) == (before, 1)
    assert anna.http("GET", f"api/records/{first}").status_code == 404


def test_play_goes_on_from_a_finished_deal_but_never_from_one_in_play(server):
    anna, stranger = alone(server, "prostoy"), server.client()
    play([anna], 4)
    deal = anna.deal["id"]
    in_play, unknown = (go_on(stranger, deal=d, after=0, seat=1) for d in (deal, "a" * 16))
    assert (in_play.status_code, in_play.json()) == (404, unknown.json())
    anna.ask("give_up", deal=1)
    record = anna.http("GET", anna.deal["record"]).text
    game = koloda.load(record)
    while len(game.moves) > 2:
        game.undo()
    for source in ({"deal": deal}, {"record": record + "# a long comment\n" * 400}):
        stranger.join(go_on(stranger, after=2, seat=game.turn, **source).json()["id"])
        stranger.until(lambda state: state["deal"]["asked"])
        assert stranger.view == game.view(game.turn).to_dict()
        assert (stranger.deal["practice"], stranger.deal["commitment"]) == (True, None)


@pytest.mark.parametrize(
    ("start", "status", "why"),
    [
        ({"record": "hello", "after": 0, "seat": 0}, 400, "record"),
        ({"record": 'game = "nine"\nseed = 1', "after": 1, "seat": 0}, 409, "only 0 moves"),
        ({"record": 'game = "nine"\nseed = 1', "after": -1, "seat": 0}, 400, "after"),
        ({"record": "#" * 300_000, "after": 0, "seat": 0}, 413, "256"),
    ],
    ids=["no record", "too short", "no count", "too large"],
)
def test_a_start_that_cannot_be_used_is_refused_with_the_reason(server, start, status, why):
    answer = go_on(server.client(), **start)
    assert answer.status_code == status and why in answer.json()["text"]


def test_a_lesson_is_served_in_the_readers_language(server):
    client = server.client()
    assert client.http("GET", "api/lessons/nine?lang=ru").json()["names"][1] == "Яга"
    assert client.http("GET", "api/lessons/poker").status_code == 404
    assert client.http("GET", "api/lessons/durak.transfer").json()["options"] == {"transfer": True}
    assert client.http("GET", "api/lessons/nine.transfer").status_code == 404


def test_what_is_sent_has_just_the_fields_that_the_protocols_types_give(server):
    """The engine and the coach make these as dicts, which no type checker follows."""
    anna = server.client()
    anna.join(table := anna.open_table("podkidnoy", start=True))
    anna.until(lambda state: state["deal"]["asked"])
    while (hint := anna.http("POST", f"api/tables/{table}/hint")).status_code == 503:
        pass
    anna.ask("give_up", deal=1)
    for kind, sent in [
        *[(answers.Answer, heard) for heard in anna.heard],
        (documents.Hint, hint.json()),
        (documents.Lesson, anna.http("GET", "api/lessons/nine").json()),
    ]:
        assert json.loads(codec.encode(msgspec.convert(sent, kind))) == sent
