import json

from server.tables import deal, play, seated, whoever_is_asked

import koloda
from koloda.table import fair


def test_one_tap_deals_against_bots_and_ends_in_a_record_that_verifies(server):
    anna = server.client()
    anna.join(anna.open_table("durak", start=True))
    anna.until(lambda state: state["table"]["status"] == "playing")
    play([anna])
    download = anna.http("GET", anna.deal["record"])
    game = koloda.load(download.text)
    assert download.headers["content-disposition"].startswith('attachment; filename="podkidnoy-')
    assert game.result.to_dict() | {"gave_up": None} == anna.deal["outcome"]
    assert fair.check(game) == {"commitment": True, "seed": True, "deck": True}
    proof = game.notes["fair_deal"]
    assert proof["contributions"] == [anna.contributed[proof["commitment"]], ""]


def test_the_events_that_a_player_is_sent_are_the_whole_game_once(server):
    anna, _ = players = seated(server, "prostoy", players=3)
    play(players)
    deals = [m["deal"] for m in anna.heard if m["type"] == "state" and m["deal"]]
    view = koloda.load(anna.http("GET", anna.deal["record"]).text).view(0)
    assert all(deal["continues"] for deal in deals if deal["view"])
    assert [event for deal in deals for event in deal["events"]] == [
        event.to_dict() | {"text": event.say("en", ["Anna", "Boris", "Yaga"], 0)}
        for event in view.events()
    ]


def test_a_move_sent_twice_counts_once(server):
    leader = whoever_is_asked(seated(server, "nine", people=3))
    sent = {"id": "once", "deal": 1, "round": 0, "moves": ["9C"]}
    assert [leader.ask("move", **sent)["type"] for _ in range(2)] == ["ack", "ack"]
    assert leader.view["table"]["laid"] == ["9C"]


def test_of_two_tabs_that_race_with_different_leads_one_wins(server):
    leader = whoever_is_asked(seated(server, "podkidnoy"))
    tab = server.client(leader.token)
    assert tab.join(leader.table)["deal"]["view"] == leader.view
    low, *rest = leader.view["hand"]
    leads = {leader: low, tab: next(card for card in rest if card[:-1] != low[:-1])}
    sent = {c: c.send("move", deal=1, round=0, moves=[card]) for c, card in leads.items()}
    answers = {leads[client]: client.answer_to(id_)["type"] for client, id_ in sent.items()}
    assert sorted(answers.values()) == ["ack", "error"]
    for client in leads:
        (pair,) = client.catch_up()["deal"]["view"]["table"]["pairs"]
        assert answers[pair["attack"]] == "ack"


def test_of_those_who_race_for_the_last_seat_one_gets_it(server):
    host, *others = (server.client() for _ in range(4))
    table = host.open_table("prostoy", players=2)
    for client in others:
        client.join(table)
    sent = {client: client.send("sit", seat=1) for client in others}
    answers = sorted(client.answer_to(id_)["type"] for client, id_ in sent.items())
    assert answers == ["ack", "error", "error"]


def test_refusals_and_narration_follow_the_connections_language(server):
    players = seated(server, "podkidnoy")
    leader = whoever_is_asked(players)
    assert leader.move("take")["text"] == "It is your lead: lay a card"
    leader.send("lang", lang="ru")
    assert leader.catch_up()["deal"]["headline"] == "Ваш ход"
    assert leader.deal["events"][-1]["text"].startswith("Вы ходите")
    assert leader.move("flip")["text"].startswith("В ")


def test_my_tables_lists_only_mine_and_says_whose_turn_it_is(server):
    players = seated(server, "podkidnoy")
    leader = whoever_is_asked(players)
    for client in players:
        (line,) = client.http("GET", "api/tables?lang=ru").json()["tables"]
        assert line | {"updated": 0} == {
            "id": leader.table,
            "game": "podkidnoy",
            "title": "Подкидной дурак",
            "status": "playing",
            "names": ["Anna", "Boris"],
            "your_turn": client is leader,
            "updated": 0,
            "has_seat": True,
            "has_hand": True,
            "contest": False,
            "last": None,
        }
    players[1].ask("leave")
    assert players[1].http("GET", "api/tables").json() == {"tables": []}


def test_an_earlier_deals_record_stays_and_its_moves_are_outdated(server):
    anna, boris = players = seated(server, "podkidnoy")
    anna.ask("give_up", deal=1)
    record = anna.deal["record"]
    deal(players)
    assert koloda.load(boris.http("GET", record).text).notes["gave_up"] == 0
    assert boris.move(boris.view["hand"][0], deal=1)["code"] == "outdated"
    assert (boris.deal["asked"], boris.deal["proof"]) == ([1], None)


def test_a_long_drunkard_is_fast_forwarded_in_few_small_messages(server):
    anna = server.client()
    options = {"cards": 52, "ends": "one_left"}
    anna.join(anna.open_table("drunkard", start=True, players=12, options=options))
    anna.until(lambda state: state["deal"]["asked"])
    anna.heard.clear()
    anna.ask("forward", deal=1, mode="end")
    anna.until(lambda state: state["deal"]["outcome"])
    assert len(anna.heard) <= anna.view["move"] // 400 + 3
    assert max(len(json.dumps(message)) for message in anna.heard) < 40_000
