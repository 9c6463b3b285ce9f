"""An evening of rounds at a real server, on both kinds of database."""

import asyncio
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
import sqlalchemy as sa
from server.club import get, link, post
from server.tables import play
from serving import Server

from koloda.server.cluster.store import open_store
from koloda.server.db import expiry
from koloda.server.registry import TableRegistry


class Evening:
    """`players` are by their numbers, from 1."""

    def __init__(self, server, names, **terms):
        self.server, self.teacher, self.players = server, self.someone(server), {}
        self.id = post(self.teacher, "tournaments", **terms)["id"]
        self.path = f"tournaments/{self.id}"
        for name in names:
            self.enter(name)

    def someone(self, server=None):
        return (server or self.server).client(secrets.token_hex(32))

    def enter(self, name, server=None):
        player = self.someone(server)
        self.players[post(player, f"{self.path}/entry", name=name)["you"]["number"]] = player
        return player

    def see(self, query=""):
        return get(self.teacher, self.path + query)

    def do(self, path="", method="POST", **body):
        return post(self.teacher, self.path + path, method, **body)

    def refused(self, path="", method="POST", who=None, **body):
        answer = (who or self.teacher).http(method, f"api/{self.path}{path}", json=body)
        assert answer.status_code >= 400
        return answer.status_code, answer.json()["text"]

    def start(self, **more):
        return self.do("/rounds", round=self.see()["round"], **more)["games"]

    def sit(self, game):
        both = [self.players[game["first"]], self.players[game["second"]]]
        for player in both:
            player.join(game["table"])
        for player in both:
            player.until(lambda state: state["deal"]["wants_entropy"] or state["deal"]["view"])
        for player in both:
            player.until(lambda state: state["deal"]["view"])
            player.catch_up()
        assert all(seat["contributed"] for seat in player.deal["seats"])
        return both

    def points(self):
        return {player["number"]: player["points"] for player in self.see()["players"]}


def give_up(player):
    assert player.ask("give_up", deal=1)["type"] == "ack"


def stored(server, work):
    with closing(open_store(str(server.db))) as store, store.engine.begin() as db:
        return work(db)


def test_an_evening_with_a_bye_a_latecomer_a_leaver_and_corrections(club):
    terms = {"title": "5 «Б»", "options": {"transfer": True}, "clock": 120, "rated": True}
    evening = Evening(club, ["Саша", "Cаша", "=1+1", "Дима", "Ева"], **terms)
    assert [p["name"] for p in evening.see()["players"]][:2] == ["Саша", "Cаша 2"]
    assert evening.refused(method="PATCH", options={"teams": True})[0] == 409
    assert evening.refused(method="PATCH", game="nine")[0] == 409
    one, two, bye = evening.start()
    assert evening.do("/rounds", round=0)["games"] == [one, two, bye]
    assert evening.refused(method="PATCH", game="prostoy")[0] == 409
    assert evening.refused("/rounds", round=1) == (409, "2 games have no result yet")

    winner, loser = evening.sit(one)
    assert get(winner, "tournaments")["tournaments"][0]["table"] == one["table"]
    table, stamp = winner.state["table"], evening.see()["stamp"]
    assert (table["clock"], table["options"]["transfer"], winner.deal["rated"]) == (120, True, True)
    assert evening.see(f"?stamp={stamp}") == {"stamp": stamp}
    give_up(loser)
    ended = evening.see(f"?stamp={stamp}")["games"][0]
    assert (ended["result"], ended["manner"]) == ("first", "gave_up")
    assert get(winner, "tournaments")["tournaments"][0]["table"] is None

    first, _ = evening.sit(two)
    evening.do("/rounds/1/games/2", "PATCH", result="neither")
    unsettled = {table for table, _ in stored(club, partial(expiry.abandoned, -60))}
    assert two["table"] not in unsettled
    give_up(first)
    assert [evening.see()["games"][1][key] for key in ("result", "played")] == ["neither", "second"]
    assert evening.do("/rounds/1/games/2", "PATCH", result=None)["games"][1]["result"] == "second"

    again = evening.do("/rounds/1/games/1/replay", replays=0)["games"][0]
    assert evening.do("/rounds/1/games/1/replay", replays=0)["games"][0] == again
    assert (again["result"], again["table"] == one["table"]) == (None, False)
    assert get(winner, f"tournaments?table={one['table']}")["at_table"]["tournament"] == evening.id
    evening.sit(again)
    assert post(winner, f"{evening.path}/entry", "DELETE")["games"][0]["result"] == "second"

    evening.enter("Жора")
    games = evening.start()
    assert one["first"] not in {game[seat] for game in games for seat in ("first", "second")}
    assert games[-1]["first"] == two["first"]
    assert [table["id"] for table in get(loser, "tables")["tables"]] == [
        game["table"] for game in games if one["second"] in (game["first"], game["second"])
    ]
    removed = games[0]["first"]
    assert (
        evening.do(f"/players/{removed}", "PATCH", removed=True)["games"][0]["result"] == "second"
    )
    assert evening.refused("/entry", who=evening.players[removed], name="Back")[0] == 403
    evening.do(method="PATCH", closed=True)
    assert evening.refused("/entry", who=evening.someone(), name="Late")[0] == 409

    assert evening.do("/finish", round=2, undecided="draw")["finished"]
    assert evening.refused("/rounds", round=2) == (409, "This tournament is over")
    assert sum(evening.points().values()) == 6
    evening.do("/rounds/1/games/1", "PATCH", result="neither")
    assert sum(evening.points().values()) == 5
    text = winner.http("GET", f"api/{evening.path}/results.csv?lang=ru").content.decode()
    assert text.startswith("\ufeffМесто;Имя;") and ";'=1+1;" in text
    assert not evening.do("/finish", "DELETE")["finished"]


def test_the_link_shows_names_and_results_and_lets_a_stranger_run_nothing(club):
    evening = Evening(club, ["Anna", "Boris", "Clara", "Dima"])
    games, stranger, player = evening.start(), evening.someone(), evening.players[1]
    before = evening.see()
    for who in (stranger, player):
        for method, path, body in [
            ("PATCH", "", {"title": "Mine"}),
            ("DELETE", "", {}),
            ("PATCH", "/players/2", {"removed": True}),
            ("POST", "/rounds", {"round": 1, "undecided": "draw"}),
            ("PATCH", "/rounds/1/games/1", {"result": "first"}),
            ("POST", "/rounds/1/games/1/replay", {"replays": 0}),
            ("POST", "/finish", {"round": 1, "undecided": "draw"}),
            ("DELETE", "/finish", {}),
        ]:
            assert evening.refused(path, method, who, **body)[0] == 403
    post(stranger, f"{evening.path}/entry", "DELETE")
    assert evening.see() == before
    assert [game["table"] for game in get(stranger, evening.path)["games"]] == [None, None]
    assert sum(bool(game["table"]) for game in get(player, evening.path)["games"]) == 1
    nothing = {"tournaments": [], "at_table": None}
    assert get(stranger, f"tournaments?table={games[0]['table']}") == nothing
    for path in ("", "/results.csv", "/share"):
        text = stranger.http("GET", f"api/{evening.path}{path}").text
        assert get(player, "me")["player"] not in text and games[0]["table"] not in text
    for path in ("", "/results.csv", "/share", "/qr.svg"):
        for wrong in ("a" * 16, "%00"):
            assert stranger.http("GET", f"api/tournaments/{wrong}{path}").status_code == 404
    for path in ("/players/0", "/players/5", "/players/x", "/rounds/1/games/" + "9" * 5000):
        assert evening.refused(path, "PATCH", result="draw")[0] == 404
    for name in ("", "\u200b", "x" * 25):
        assert evening.refused("/entry", who=stranger, name=name)[0] == 400


def test_a_tournament_follows_a_merge_and_outlasts_a_deleted_player(club):
    evening = Evening(club, ["Anna", "Boris", "Clara"], title="Mrs Ivanova’s")
    evening.start()
    tablet, laptop = evening.someone(), evening.someone()
    link(tablet, evening.players[1])
    link(laptop, evening.teacher)
    assert get(tablet, evening.path)["you"]["number"] == 1
    assert get(laptop, "tournaments")["tournaments"][0]["organiser"]
    assert [kept["id"] for kept in get(tablet, "me/data")["tournaments"]] == [evening.id]
    post(tablet, "me", "DELETE")
    gone = next(player for player in evening.see()["players"] if player["number"] == 1)
    assert (gone["name"], gone["status"]) == ("Player 1", "left")
    post(laptop, "me", "DELETE")
    left = get(evening.players[2], evening.path)
    assert (left["finished"], "Ivanova" in str(left)) == (True, False)


def test_one_person_runs_twenty_at_most_and_old_ones_expire(club):
    evening = Evening(club, ["Anna", "Boris"])
    evening.start()
    others = [post(evening.teacher, "tournaments")["id"] for _ in range(19)]
    assert evening.teacher.http("POST", "api/tournaments", json={}).status_code == 409
    post(evening.teacher, f"tournaments/{others.pop()}", "DELETE")
    age = sa.text("UPDATE tournaments SET changed_at = 1 WHERE id = :id")
    stored(club, lambda db: db.execute(age, {"id": evening.id}))
    with closing(open_store(str(club.db))) as store:
        asyncio.run(TableRegistry(store, None, None).expire(30, 0))
    assert {line["id"] for line in get(evening.teacher, "tournaments")["tournaments"]} == {*others}


def test_a_restart_in_mid_round_loses_nothing(tmp_path):
    with Server(tmp_path, pace="instant", seed=1, lazy=True) as server:
        evening = Evening(server, "ABCDEF", system="all")
        over, begun, unbegun = evening.start()
        give_up(evening.sit(over)[0])
        play(evening.sit(begun), moves=5)
        before = evening.see()
        server.restart()
        assert evening.see() == before
        both = evening.sit(begun)
        assert both[0].view["move"] >= 5
        play(both)
        give_up(evening.sit(unbegun)[1])
        result = {(0,): "second", (1,): "first", (): "draw"}[*both[0].deal["outcome"]["losers"],]
        assert [game["result"] for game in evening.see()["games"]] == ["second", result, "first"]
        assert len(evening.start()) == 3


@pytest.fixture
def two_processes(postgres, tmp_path):
    db = postgres.new_database()

    def process(seed):
        return Server(
            tmp_path / str(seed), "--limits", "off", pace="instant", seed=seed, lazy=True, db=db
        )

    with process(1) as a, process(2) as b:
        yield a, b


def test_sixty_four_play_to_the_end_across_two_processes_of_which_one_is_killed(two_processes):
    lasting, doomed = two_processes
    evening = Evening(lasting, [], rated=True)
    for number in range(64):
        evening.enter(f"Player {number}", two_processes[number % 2])
    teachers = [server.client(evening.teacher.token) for server in two_processes * 2]
    points, met = Counter(), set()

    def end(game, both):
        if game["board"] == 1 and game["round"] % 2:
            play(both)
        else:
            give_up(both[game["board"] % 2])
        outcome = both[game["board"] % 2].deal["outcome"]
        for player in both:
            player.close()
        return outcome["losers"]

    with ThreadPoolExecutor(32) as pool:
        for round_ in range(1, 7):
            start = partial(post, path=f"{evening.path}/rounds", round=round_ - 1)
            answers = list(pool.map(start, teachers))
            games = answers[0]["games"]
            assert [answer["games"] for answer in answers] == [games] * 4
            seated = list(pool.map(evening.sit, games))
            if round_ == 3:
                play(seated[0], moves=5)
                early = list(pool.map(end, games[16:], seated[16:]))
                doomed.kill()
                for client in (*evening.players.values(), *teachers):
                    client.url = lasting.url
                endings = [*pool.map(lambda game: end(game, evening.sit(game)), games[:16]), *early]
            else:
                endings = pool.map(end, games, seated)
            for game, losers in zip(games, endings, strict=True):
                pair = game["first"], game["second"]
                met.add(frozenset(pair))
                points.update({n: at not in losers if losers else 0.5 for at, n in enumerate(pair)})

    assert evening.do("/finish", round=6)["finished"]
    assert (evening.points(), len(met)) == (points, 6 * 32)
    counts = sa.text("SELECT (SELECT count(*) FROM tables), (SELECT count(*) FROM results)")
    assert stored(lasting, lambda db: db.execute(counts).one()) == (6 * 32, 6 * 32)
    assert "Traceback" not in lasting.output + doomed.output
