"""Replay a game, review it, play on from it, and solve puzzles."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from server.tables import play

import koloda
from browser.phone import CALM, Phone
from koloda.coach import puzzles
from koloda.locales import catalogue

RECORDS = Path(__file__).parents[1] / "fixtures" / "records-1"
NAVIGATE = "async (address) => (await import('./app/lib/history.js')).navigate(address)"
CORNER = {"x": 12, "y": 20}  # of a card, which the next one may overlap
MANY_PAGES = b'game = "drunkard"\nseed = 0\ncards = 52\npickup = "as_played"\nmoves = "flip x 1234"'
THROWN_AWAY = """game = "durak"
hands = ["QS 7H", "JS 8H"]
trump = "S"
leader = 0
moves = "7H 8H pass JS QS"
[notes]
names = ["<img src=x>", "Yaga"]
"""


@pytest.fixture(scope="module")
def shared(chromium, server):
    """One for all these tests, since loading the page costs more than any of them."""
    phone = Phone(chromium, server.url)
    phone.tolerated = ("400",)
    yield phone
    phone.context.close()


@pytest.fixture
def phone(shared):
    yield shared
    problems, shared.problems = shared.problems, []
    assert problems == []


def go(phone, address):
    if not phone.page.url.startswith(phone.url):
        return phone.visit(address)
    return phone.page.evaluate(NAVIGATE, f"./{address}")


def choose_file(phone, record):
    file = {"name": "game.toml", "mimeType": "text/plain", "buffer": record}
    with phone.page.expect_file_chooser() as chooser:
        phone.key("choose").click()
    chooser.value.set_files(file)


def shows(phone, move):
    expect(phone.page.locator(CALM)).to_have_attribute("data-move", f"1.{move}")


def faces(phone, seat):
    return set(phone.data(f'.card[data-place="{seat}"]:not(.leaving)', "card")) - {""}


def test_a_finished_deal_is_stepped_through_from_any_seat_and_played_on(server, phone):
    masha = server.client(phone.token)
    masha.join(masha.open_table("podkidnoy", start=True, name="Masha"))
    masha.until(lambda state: state["deal"] and state["deal"]["view"])
    play([masha], moves=3)
    assert masha.ask("give_up", deal=1)["type"] == "ack"
    deal = masha.deal["id"]
    phone.sit_at(masha.table)
    phone.page.locator(f'dialog.result a[href*="replay={deal}"]').click()
    whole = koloda.load(server.client().http("GET", f"api/records/{deal}").text)
    last, game = len(whole.moves), whole.copy()
    while len(game.moves) > 2:
        game.undo()

    shows(phone, 0)
    phone.key("last").click()
    expect(phone.page.locator(".prompt")).to_have_text("Masha gives up")
    phone.page.keyboard.press("ArrowLeft")
    shows(phone, last - 1)
    phone.page.locator('.moves [data-move="1"]').click()
    phone.key("on").click()
    shows(phone, 2)
    assert (faces(phone, 0), faces(phone, 1)) == (set(game.hands[0]), set())
    phone.key("seat=1").click()
    phone.until(lambda: (faces(phone, 0), faces(phone, 1)) == (set(), set(game.hands[1])))
    phone.key("eye").click()
    phone.until(lambda: faces(phone, 0) == set(game.hands[0]))

    phone.page.wait_for_url(f"**/?replay={deal}&seat=1&move=2&open")
    phone.key("share").click()
    expect(phone.page.locator(".link input")).to_have_value(phone.page.url)
    phone.key("close").click()

    phone.key("onward").click()
    phone.key("sit").click()
    phone.until(lambda: phone.deal["id"] != deal and phone.view)
    deals = [message["deal"] for message in phone.heard if message.get("deal")]
    first = next(new["view"] for new in deals if new["id"] != deal and new["view"])
    assert (first["seat"], first["hand"]) == (1, list(game.hands[1]))
    phone.page.go_back()
    phone.until(lambda: faces(phone, 0) == set(game.hands[0]))


def test_playing_on_from_a_few_cards_the_memory_aid_counts_the_others_as_gone(phone):
    go(phone, "?replay")
    choose_file(phone, THROWN_AWAY.encode())
    shows(phone, 0)
    phone.key("onward").click()
    phone.key("sit").click()
    phone.key("memory").click()
    expect(phone.page.locator(".whole-deck .is-gone")).to_have_count(32)
    assert set(phone.data(".whole-deck .is-unseen", "card")) <= {"JS", "8H"}
    phone.key("close").click()


def test_a_file_of_any_game_is_opened_and_a_bad_one_says_why(phone):
    go(phone, "?replay")
    choose_file(phone, b'game = "chess"')
    expect(phone.page.locator(".open-file [role=alert]")).to_contain_text("chess")
    choose_file(phone, b"#" * 300_000)
    expect(phone.page.locator(".open-file [role=alert]")).to_contain_text("over 256 KiB")
    records = [(RECORDS / f"{name}.toml").read_bytes() for name in ("nine", "akulina")]
    for record in (*records, MANY_PAGES):
        game = koloda.load(record)
        choose_file(phone, record)
        shows(phone, 0)
        go(phone, "?replay=file&move=9999&open")
        shows(phone, len(game.moves))
        assert [faces(phone, s) for s in range(game.players)] == list(map(set, game.hands))
        go(phone, "?replay")


def test_a_review_shows_the_costliest_move_on_the_board_in_both_languages(phone, audit):
    go(phone, "?replay")
    phone.key("settings").click()
    phone.key("lang=ru").click()
    phone.key("close").click()
    choose_file(phone, THROWN_AWAY.encode())
    phone.key("slider").press("End")
    phone.key("review").click()
    expect(phone.page.locator(".breakdown")).to_contain_text("Свои ошибки−50%")
    expect(phone.page.locator(".breakdown")).to_contain_text("Итог: ничья50%")

    dot = phone.page.locator(".plot .rank").bounding_box()
    phone.page.touchscreen.tap(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    shows(phone, 0)
    note = phone.page.locator(".note")
    expect(note).to_contain_text("<img src=x>: грубая ошибка")
    expect(note).to_contain_text(re.compile("Лучше: Д♠.*козыр"))
    assert phone.data(".card.played", "card") + phone.data(".card.better", "card") == ["7H", "QS"]
    assert phone.page.locator("img").count() == 0
    audit(phone)

    phone.key("settings").click()
    phone.key("lang=en").click()
    expect(note).to_contain_text("is the highest trump still out")
    phone.key("close").click()

    # The verdict is a step of its own, and the list points to the move that it is on.
    current = phone.page.locator('.moves [aria-current="step"]')
    for key, words, listed in [
        ("back", "had a blunder in it", "0"),
        ("on", "1. <img src=x>: a blunder", "1"),
        ("on", "Move 1 of 5", "1"),
        ("on", "Move 2 of 5", "2"),
    ]:
        phone.key(key).click()
        expect(note).to_contain_text(words)
        expect(current).to_have_attribute("data-move", listed)

    phone.key("seat=1").click()
    phone.page.locator('.moves [data-move="1"]').click()
    phone.page.wait_for_url("**/?review=file&seat=1&mistake=1")
    phone.page.reload()
    expect(note).to_contain_text("cannot be seen from this seat")
    expect(note).not_to_contain_text("Q♠")
    phone.key("open-hands").click()
    expect(note).to_contain_text("Better: Q♠")


LEDGER = """async (losses) => {
  const { luckPanel } = await import("./app/study/review-text.js");
  const [lost, notes] = [losses.reduce((a, b) => a + b), losses.map((loss) => ({ loss, seat: 0 }))];
  const seat = { par: 0.5, deal: 0.6, graph: [1], result: 1, decisions: 60, tested: true };
  seat.seen = true;
  const panel = luckPanel({ notes, seats: [{ ...seat, lost, accuracy: 95 }] }, 0);
  return [...panel.querySelectorAll(".intro, dd")].map((node) => node.textContent);
}"""


def test_the_words_follow_the_gravest_slip_and_the_ledger_stays_within_its_scale(phone):
    go(phone, "?replay")
    expect(phone.key("choose")).to_be_visible()
    for losses, words, rows in [
        ([0.03], "It was played well.", ["−3%", "+43%"]),
        ([0.5], "The play had a blunder in it.", ["−50%", "+90%"]),
        ([0.5, 0.12], "The play had a blunder in it.", ["+40%"]),
    ]:
        intro, *ledger = phone.page.evaluate(LEDGER, losses)
        assert intro.endswith(words)
        assert ledger == ["50%", "+10%", *rows, "100%"]


def tap(phone, move):
    expect(phone.page.locator(f"{CALM}[data-yours]")).to_be_visible()
    (phone.key(move) if move in ("take", "pass") else phone.card(move)).click(position=CORNER)


def test_a_puzzle_is_failed_shown_retried_solved_and_remembered(server, phone, audit):
    note, puzzle = phone.page.locator(".note"), puzzles.collection()[4]
    game = puzzle.game()
    (key,) = koloda.solve(game).best
    go(phone, "?puzzle=5")
    tap(phone, koloda.bot("casual").choose(game.view(0)))
    expect(note).to_contain_text("Not that one")
    expect(phone.page.locator(".trumps .chip")).to_be_visible()  # so it is Durak's layout
    phone.key("last").click()
    expect(phone.page.locator(".prompt")).to_have_text(re.compile("You are the fool|A draw"))
    phone.key("solution").click()
    phone.until(lambda: phone.data(".card.better", "card") == [key])
    expect(phone.page.locator(".prompt")).to_have_text("")  # no move is asked for
    audit(phone)

    phone.key("restart").click()
    asked = server.client().http("GET", "api/puzzles/5?solution=1").json()["frames"]
    for frame in asked[len(game.moves) + 1 :]:
        event = frame["events"][0]
        move = event["cards"][0] if event["cards"] else event["kind"]
        if game.turn == 0 and game.legal_moves() != ["pass"]:
            shows(phone, len(game.moves))
            tap(phone, move)
        game.play(move)
    expect(note).to_contain_text("Solved!")
    phone.key("next").click()
    expect(phone.page.locator(".moves")).to_have_text("The start")
    assert phone.page.url.endswith("?puzzle=10")

    phone.key("list").click()
    tally = phone.key("medium").get_by_text(re.compile(r"^1 of \d+ solved"))
    tally.click()
    expect(phone.page.locator(".numbers .helped")).to_have_attribute("aria-label", "5: solved")
    expect(phone.key("today")).to_have_attribute("href", re.compile(r"\?puzzle=\d+$"))
    assert phone.page.evaluate("localStorage['koloda.puzzles']") == '{"5":"helped"}'


def test_every_phrase_that_these_pages_name_exists_and_none_is_left_over():
    package = Path(koloda.__file__).parent
    scripts = "".join(path.read_text(encoding="utf-8") for path in package.glob("web/study/*.js"))
    phrases = (package / "locales" / "en" / "web-study.json").read_text(encoding="utf-8")
    named = set(re.findall(r'"((?:study|puzzle)\.[\w.]+)"', scripts))
    built = [
        re.compile(re.sub(r"\$\{.*?\}", r"\\w+", template))
        for template in re.findall(r"`((?:study|puzzle)\.[^`]+)`", scripts)
    ]
    assert named <= catalogue("en").keys()
    unnamed = set(re.findall(r'^  "(.*?)"', phrases, re.M)) - named
    assert [key for key in unnamed if not any(pattern.fullmatch(key) for pattern in built)] == []
