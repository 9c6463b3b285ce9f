"""Replays, reviews and puzzles over HTTP."""

import json
import time
from pathlib import Path

import httpx
import pytest
from server.tables import play, seated

import koloda
from koloda.coach import puzzles

RECORDS = Path(__file__).parents[1] / "fixtures" / "records-1"
KINDS = ("reviews", "mistakes", "retries")
NO_MOVES = {"legal_moves": [], "early_moves": []}
THROWN_AWAY = """game = "durak"
hands = ["QS 7H", "JS 8H"]
trump = "S"
leader = 0
moves = "7H 8H pass"
"""


@pytest.fixture
def get(server):
    client = server.client()
    return lambda path, **params: client.http("GET", f"api/{path}", params=params)


@pytest.fixture
def post(server):
    client = server.client()
    return lambda path, body, **params: client.http(
        "POST", f"api/{path}", content=body, params=params
    )


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def lines(answer):
    return [json.loads(line) for line in answer.text.splitlines()]


def test_a_game_in_progress_reveals_nothing_and_a_conceded_one_has_its_replay(server, get):
    anna, _ = clients = seated(server, "podkidnoy")
    play(clients, moves=4)
    deal, unknown = anna.deal["id"], get("replays/" + "a" * 16)
    assert refusal(unknown) == (404, "not_found")
    for name in (deal, anna.table):
        for answer in (get(f"replays/{name}", open=1), *(get(f"{kind}/{name}") for kind in KINDS)):
            assert (answer.status_code, answer.text) == (404, unknown.text)

    assert anna.ask("give_up", deal=1)["type"] == "ack"
    replay = get(f"replays/{deal}").json()
    last = replay["frames"][-1]
    assert (replay["names"], replay["moves"]) == (["Anna", "Boris"], anna.view["move"])
    assert (last["headline"], last["view"]["turn"]) == ("Anna gives up", None)
    assert last["view"]["hand"] == anna.view["hand"]
    review = lines(get(f"reviews/{deal}"))[-1]["review"]
    assert len(review["seats"][0]["graph"]) == replay["moves"] + 1


@pytest.mark.parametrize("name", koloda.GAMES)
def test_every_frame_is_the_games_own_position_as_the_seat_saw_it(post, name):
    record = (RECORDS / f"{name}.toml").read_bytes()
    whole = koloda.load(record)
    moves = whole.moves[:199]
    game = koloda.load(record[: record.index(b"moves =")])
    closed, opened = (post("replays", record, seat=1, open=o).json()["frames"] for o in (0, 1))
    assert len(closed) == len(opened) == len(moves) + 1
    for at, (frame, open_frame) in enumerate(zip(closed, opened, strict=True)):
        view = game.view(1)
        assert frame["view"].items() <= (view.to_dict() | NO_MOVES).items()
        assert [e["cards"] for e in frame["events"]] == [list(e.cards) for e in view.events(at)]
        assert (frame["hands"], open_frame["hands"]) == (None, list(map(list, game.hands)))
        if at < len(moves):
            game.play(moves[at][1], moves[at][0])


def test_a_drunkard_of_a_hundred_thousand_tricks_comes_a_page_at_a_time(post):
    game = koloda.new("drunkard", 2, seed=0, cards=52, pickup="as_played")
    while game.turn is not None:
        game.play("flip")
    assert game.round == 100_000
    record, total = game.record(), len(game.moves)
    last = post("replays", record, move=10**8, open=1).json()
    assert (last["moves"], last["first"] + len(last["frames"])) == (total, total + 1)
    assert len(last["frames"]) <= 200 and last["record"] is None
    assert last["frames"][-1]["hands"] == list(map(list, game.hands))
    assert last["frames"][-1]["headline"] == "A draw: play was going round in circles"

    second = post("replays", record, move=399).json()
    early = koloda.load(second["record"])
    assert (second["first"], len(early.moves)) == (200, 399)
    told = [event["text"] for frame in second["frames"] for event in frame["events"]]
    assert told == [event.say("en", second["names"]) for event in early.view(0).events(200)]


@pytest.mark.parametrize(
    ("notes", "names"),
    [
        ('names = ["Yaga", "Player 2"]', ["Яга", "Игрок 2"]),
        ('names = ["<b>\\u202eA\\nB</b>", 7]', ["<b>A B</b>", "Игрок 2"]),
        (f'names = ["{"x" * 999}", " "]', ["x" * 24, "Игрок 2"]),
        ('names = "Masha"\ngave_up = 9', ["Игрок 1", "Игрок 2"]),
        ('terminal = {names = ["Маша", ""]}', ["Маша", "Игрок 2"]),
        ("terminal = 1", ["Игрок 1", "Игрок 2"]),
        ('names = ["Яга", "Yaga"]', ["Яга", "Яга 2"]),
        ('names = ["Игрок 2", ""]', ["Игрок 2", "Игрок 2 2"]),
    ],
    ids=range(8),
)
def test_names_in_a_file_are_one_short_line(post, notes, names):
    replay = post("replays", f"{THROWN_AWAY}[notes]\n{notes}", lang="ru").json()
    assert replay["names"] == names
    assert replay["frames"][-1]["headline"].startswith("Здесь запись обрывается")


def test_a_bad_file_or_question_is_refused_with_its_cause(post):
    wrong = post("replays", THROWN_AWAY.replace("7H 8H pass", "7H QS"))
    assert wrong.status_code == 409 and "move 2" in wrong.text.lower()
    assert refusal(post("replays", b"\x89PNG\0\xff")) == (400, "malformed")
    assert refusal(post("reviews", b"")) == (400, "malformed")
    assert refusal(post("replays", b"#" * (256 * 1024 + 1))) == (413, "too_large")
    for asked in ({"seat": 2}, {"move": -1}, {"open": "yes"}):
        answer = post("replays", THROWN_AWAY, **asked)
        assert answer.status_code == 400 and next(iter(asked)) in answer.text.lower()
    assert "pure chance" in post("reviews", (RECORDS / "akulina.toml").read_bytes()).text


def test_a_review_names_the_move_that_threw_the_win_away(post):
    answer = post("reviews", THROWN_AWAY, lang="ru")
    assert answer.headers["x-accel-buffering"] == "no"
    review = lines(answer)[-1]["review"]
    assert review == koloda.review(koloda.load(THROWN_AWAY)).to_dict("ru")
    assert (review["seats"][0]["worst"], review["notes"][0]["best"]) == ([1], "QS")


def test_a_review_tells_its_progress_as_it_goes_and_stops_when_its_asker_leaves(server, post):
    record = (RECORDS / "podkidnoy.toml").read_bytes()

    def first_progress():
        asked = {"content": record, "timeout": 120, "trust_env": False}
        with httpx.stream("POST", f"{server.url}/api/reviews", **asked) as answer:
            return next(line for line in map(json.loads, answer.iter_lines()) if "done" in line)

    assert 0 <= (progress := first_progress())["done"] < progress["total"]
    # This waits behind that review; had it run to its end, its answer would come with no progress.
    assert post("replays", THROWN_AWAY + f"# {time.time()}").status_code == 200
    assert first_progress()["stage"] == "working"


def test_a_mistake_is_listed_and_tried_again_and_a_bad_question_says_why(get, post):
    (mistake,) = post("mistakes", THROWN_AWAY).json()["mistakes"]
    assert mistake == {
        "number": 1,
        "move": "7H",
        "best": "QS",
        "loss": 0.5,
        "habit": "fool.endings",
    }

    def retry(tried="", **asked):
        return post("retries", THROWN_AWAY, **{"move": 1, "best": "QS", "try": tried} | asked)

    asked = retry().json()
    assert asked["frame"]["view"]["legal_moves"] == ["7H", "QS"] and not asked["verdict"]
    assert [retry(move).json()["verdict"]["grade"] for move in ("QS", "7H")] == ["best", "played"]
    assert refusal(retry("JS")) == refusal(retry("7H", best="JS")) == (409, "illegal")
    wrong = {"game": "nine", "decisions": 1, "mistakes": [mistake | {"habit": "x"}] * 2}
    for answer in (
        *(retry(move=number) for number in (0, 4)),
        retry("QS", best=""),
        post("mistakes", THROWN_AWAY, seat=2),
        *(get("drill", level=level) for level in (0, 7)),
        *(post("habits", json.dumps({"deals": d})) for d in ([], dict.fromkeys("abc", wrong))),
    ):
        assert refusal(answer) == (400, "malformed")


def test_the_list_has_every_puzzle_and_the_days(get):
    listed = get("puzzles", day="2026-12-27").json()
    assert (listed["today"], len(listed["puzzles"])) == (7, len(puzzles.collection()))
    fourth = listed["puzzles"][3]
    assert fourth.items() >= {"number": 4, "grade": "medium", "difficulty": 4.4}.items()
    assert fourth["rating"] == 1530 and "defence" in set(fourth["themes"]) <= set(listed["themes"])
    assert refusal(get("puzzles", day="27.12.2026")) == (400, "malformed")
    for number in (0, 10**6, "x", "٤"):
        assert refusal(get(f"puzzles/{number}")) == (404, "not_found")
    assert refusal(get("puzzles/4", moves="6S")) == (409, "illegal")
    assert refusal(get("puzzles/4", moves="what")) == (400, "malformed")


def replayed(puzzle, attempt):
    game = puzzle.start()
    for frame in attempt["frames"][1:]:
        event = frame["events"][0]
        game.play(event["cards"][0] if event["cards"] else event["kind"])
    return game


@pytest.mark.parametrize("number", [4, 7])
def test_a_puzzle_accepts_just_the_moves_that_keep_the_win(get, number):
    puzzle, moves = puzzles.collection()[number - 1], []

    def attempt(*more, **asked):
        return get(f"puzzles/{number}", moves=",".join([*moves, *more]), **asked).json()

    shown = attempt(solution=1)
    assert (shown["status"], replayed(puzzle, shown).result.winners) == ("shown", (0,))
    while (now := attempt())["status"] == "playing":
        solution = koloda.solve(replayed(puzzle, now))
        assert now["frames"][-1]["view"]["legal_moves"] == list(solution.values)
        for move, value in solution.values.items():
            tried = attempt(move)
            if value == 1:
                assert tried["status"] in ("playing", "solved")
            else:
                ending = (tried["status"], replayed(puzzle, tried).result.losers)
                assert ending == (("loses", (0,)) if value else ("draws", ()))
        moves.append(solution.best[-1])
    assert (now["status"], replayed(puzzle, now).result.winners) == ("solved", (0,))
