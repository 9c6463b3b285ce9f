"""Own mistakes, their schedule, habits, the puzzle rating and the drill."""

import json

import pytest
from playwright.sync_api import expect

from browser.phone import Phone
from browser.test_study import CORNER, go

# The lead of 7H loses. Either ace wins.
LOST = 'game = "durak"\nhands = ["AC AD 7H", "6H 8H"]\ntrump = "S"\nleader = 0\nmoves = "7H"'
BRISK = "{ const wait = setTimeout; window.setTimeout = (act, time) => wait(act, time / 10); }"
HEADINGS = """window.headings = [];
new MutationObserver(() => {
  const text = document.querySelector(".note h2 span")?.textContent;
  if (text && text !== headings.at(-1)) headings.push(text);
}).observe(document.body, {subtree: true, childList: true, characterData: true});"""
TAP_BETWEEN_BOUTS = """(cards) => new MutationObserver(() => {
  if (document.querySelector('koloda-board[data-move=""]'))
    for (const card of cards.splice(0)) document.querySelector(`[data-button="${card}"]`).click();
}).observe(document.querySelector("koloda-board"), {attributes: true})"""
SCHEDULE = """async () => {
  const { noteAnswer, comesBackIn, schedule } = await import("./app/training/schedule.js");
  const task = { source: "deal", number: 7, best: "QS", loss: 0.2 };
  const wait = (days) => {
    const kept = JSON.parse(localStorage["koloda.training"]);
    kept["mistake.deal.7"][0] -= days * 86400;
    localStorage["koloda.training"] = JSON.stringify(kept);
  };
  const steps = [[0, true], [1, true], [3, false], [0, true],
    [1, true], [3, true], [7, true], [21, true]];
  noteAnswer(task, true);
  const seen = steps.map(([days, found]) => {
    wait(days);
    const due = schedule({}).due.length;
    noteAnswer(task, found);
    return `${due} ${comesBackIn(task)}`;
  });
  localStorage.removeItem("koloda.training");
  return seen;
}"""


@pytest.fixture(scope="module")
def shared(chromium, server):
    phone = Phone(chromium, server.url, delay=0, timezone_id="UTC")
    phone.context.add_init_script(
        f"if (location.host) localStorage['koloda.token'] = '\"{phone.token}\"'"
    )
    phone.context.add_init_script(BRISK)
    phone.visit("?train")
    yield phone
    phone.context.close()


@pytest.fixture
def phone(shared):
    yield shared
    problems, shared.problems = shared.problems, []
    assert problems == []


def kept(phone, key):
    return json.loads(phone.page.evaluate(f"localStorage['koloda.{key}'] ?? 'null'"))


def tap(phone, move):
    (phone.key(move) if move in ("take", "pass") else phone.card(move)).click(position=CORNER)


def test_a_first_try_is_judged_truly_rated_once_and_followed_to_another_device(server, phone):
    note, client = phone.page.locator(".note"), server.client(phone.token)
    go(phone, "?puzzle=5")
    phone.page.evaluate(HEADINGS)
    tap(phone, "JD")
    expect(note).to_contain_text("Right!")
    tap(phone, "10H")
    phone.key("retry").click()
    expect(note).to_contain_text("Look again")
    headings = phone.page.evaluate("headings")
    assert headings[-4:] == ["Right!", "Checking the move…", "Not that one", "Look again"]

    phone.page.reload()
    expect(phone.page.locator(".puzzle-facts")).to_contain_text("Only the first try counts")
    # Every card is tapped before the first has been answered.
    phone.page.evaluate("window.networkDelay = 4000")
    for move in ("JD", "KD", "10H"):
        tap(phone, move)
    expect(note).to_contain_text("You beat the most stubborn defence")
    phone.page.evaluate("window.networkDelay = 0")

    go(phone, "?puzzle=1")
    expect(phone.page.locator("h1")).to_have_text("Puzzle 1")
    phone.page.evaluate(TAP_BETWEEN_BOUTS, ["AH", "9H"])
    tap(phone, "KH")
    expect(note).to_contain_text("At the first try")
    # From 1500, a loss to 1554 with K at 160, and then a win over 1313 with K at 107.
    expect(note).to_contain_text("Your rating: 1468 (+36)")
    phone.until(lambda: client.http("GET", "api/me").json()["puzzles"].get("1"))
    phone.page.evaluate("localStorage.clear()")
    phone.visit("?train")
    expect(phone.key("rating")).to_have_text("1468")


def test_a_mistake_of_ones_own_is_found_and_comes_back(server, phone, audit):
    client, note = server.client(phone.token), phone.page.locator(".note")
    start = {"record": LOST, "after": 0, "seat": 0}
    client.join(client.http("POST", "api/tables", json={"from": start}).json()["id"])
    client.until(lambda state: state["deal"] and state["deal"]["asked"])
    client.move("7H")
    client.ask("give_up", deal=1)
    deal = client.deal["id"]
    (mistake,) = client.http("GET", f"api/mistakes/{deal}").json()["mistakes"]
    (other,) = {"AC", "AD"} - {mistake["best"]}

    go(phone, f"?review={deal}&seat=0")
    phone.page.locator('a[href*="better="]').click()
    expect(note).to_contain_text("Find the better move")
    phone.until(lambda: set(phone.data(".card", "card")) - {""} == {"AC", "AD", "7H"})
    tap(phone, "7H")
    expect(note).to_contain_text("is the move that was made in the game")
    tap(phone, other)
    expect(note).to_contain_text("is as good as the coach's")
    expect(note).to_contain_text("It comes back tomorrow")
    audit(phone)
    phone.key("finish").click()
    expect(phone.key("later")).to_contain_text("1")
    expect(phone.key("habits")).to_contain_text("It takes at least 3 games")
    audit(phone)


def test_intervals_grow_only_with_a_find_that_was_due_and_a_miss_starts_them_again(phone):
    seen = ["0 1", "1 3", "1 1", "0 1", "1 3", "1 7", "1 21", "1 Infinity"]
    assert phone.page.evaluate(SCHEDULE) == seen


def test_the_drill_names_each_slip_and_a_perfect_answer_raises_the_level(phone, audit):
    question = phone.page.locator(".drill-question")
    with phone.page.expect_response("**/api/drill?*") as answer:
        go(phone, "?drill")
    *gone, last = answer.value.json()["gone"]
    phone.key("watch").click()
    for card in gone:
        phone.key(card).click()
    phone.key("check").click()
    expect(question).to_contain_text(f"Gone, but not marked: {last[:-1]}")
    audit(phone)
    with phone.page.expect_response("**/api/drill?level=1*") as answer:
        phone.key("again").click()
    phone.key("watch").click()
    for card in answer.value.json()["gone"]:
        phone.key(card).click()
    phone.key("check").click()
    expect(question).to_contain_text("You go up a level")
    assert kept(phone, "training")["drill"][1] == 2
