"""First games, Nine for children, hints, take-backs and the memory aid, by tapping."""

import re

from playwright.sync_api import expect

import koloda
from browser.phone import CALM, POLL
from browser.positions import reach
from koloda.coach.lessons import lesson

NO_WAITS = "Object.defineProperty(document, 'hidden', {value: true}) && null"  # so none is watching
GO = "(address) => import('./app/lib/history.js').then((m) => m.navigate(address))"
SAYS = "([where, words]) => document.querySelector(where)?.textContent.includes(words)"
# A device with one voice of its own, which writes down what it is given.
VOICE = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", {value: {
  getVoices: () => [{lang: "en-GB", localService: true}],
  speak: ({text, onend}) => { spoken.push(text); queueMicrotask(onend); },
}});"""
NUMBERS = {"J": 11, "Q": 12, "K": 13, "A": 14}


def tap(phone, selector):
    """Near its corner, since cards overlap. This costs far less than a locator's tap."""
    box = phone.page.locator(selector).last.bounding_box()
    phone.page.touchscreen.tap(box["x"] + 10, box["y"] + 20)


def tap_card(phone, card):
    tap(phone, f'[data-button="{card}"]')


def follow_the_coach(phone, moves):
    cards = [move for move in moves if move.card]
    assert set(phone.data(".hinted", "card")) == set(cards)
    for card in cards:
        tap_card(phone, card)
    if cards and phone.key("lay").count():
        tap(phone, "[data-key=lay]:enabled")
    elif moves and not cards:
        pulls = moves[0].word == "pull"
        tap(phone, ".card-buttons [data-live]" if pulls else f"[data-key={moves[0]}]")


def start_lesson(phone, game):
    phone.visit()
    phone.page.evaluate(NO_WAITS)
    phone.key(f"?learn={game}").tap()


def test_every_first_game_is_played_through_and_leads_to_a_real_one(new_phone):
    phone = new_phone(locale="ru-RU")
    start_lesson(phone, koloda.GAMES[0])
    for game in koloda.GAMES:
        if game != koloda.GAMES[0]:
            phone.page.evaluate(GO, f"?learn={game}")
        for frame in lesson(game, "ru")["frames"]:
            words = re.split("[♣♦♥♠]", frame["note"])[0]
            phone.page.wait_for_function(SAYS, arg=[f"{CALM} .prompt", words], polling=POLL)
            follow_the_coach(phone, frame["moves"])
    phone.key("real").tap()
    phone.wait_for_turn()
    assert phone.deal["game"] == game


def test_a_first_game_explains_a_wrong_card_and_is_played_by_keyboard(phone, audit):
    start_lesson(phone, "podkidnoy")
    frames, toast = lesson("podkidnoy", "en")["frames"], phone.page.locator(".toast")
    expect(phone.page.locator(f"{CALM} .prompt")).to_contain_text("attack Yaga")
    expect(phone.page.get_by_role("log")).to_contain_text("Tap seven of clubs")
    audit(phone)
    tap_card(phone, "QD")
    expect(toast).to_contain_text("allow that too")
    phone.card("7C").press("Enter")
    expect(phone.page.locator(f"{CALM} .prompt")).to_contain_text(frames[1]["note"])
    expect(phone.card("9S")).to_be_focused()
    tap_card(phone, "QD")
    expect(toast).to_contain_text("matches no rank on the table")
    assert phone.on_table() == {"7C", "9C"}


def test_a_refusal_goes_when_play_has_moved_on(new_phone):
    phone = new_phone()
    phone.page.clock.install()
    phone.visit("?learn=podkidnoy")
    expect(phone.page.locator(f"{CALM} .prompt")).to_contain_text("attack Yaga")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)
    toast = phone.page.locator(".toast p")
    tap_card(phone, "QD")
    expect(toast).to_contain_text("allow that too")
    phone.card("7C").press("Enter")
    phone.page.clock.run_for(3000)
    assert toast.count() == 0


def test_a_child_is_asked_for_one_more_or_one_less_and_sees_no_score(phone, audit):
    phone.context.add_init_script(VOICE)
    phone.visit()
    phone.key("gentle-nine").tap()
    phone.wait_for_turn()
    while all(move.startswith("9") for move in phone.view["legal_moves"]):
        phone.tap_something()
        phone.wait_for_turn()
    counts = {card: int(NUMBERS.get(card[:-1], card[:-1])) for card in phone.view["hand"]}
    shown = phone.data('.card[data-place="0"] .number-card', "number")
    assert sorted(map(int, shown)) == sorted(counts.values())
    assert phone.page.locator(".gap").count() == 36 - len(phone.view["table"]["laid"])

    prompt = phone.page.locator(".prompt b").inner_text()
    way, number = re.fullmatch(r"What is one (more|less) than (\d+)\?", prompt).groups()
    answer = int(number) + (1 if way == "more" else -1)
    assert answer in [counts[card] for card in phone.view["legal_moves"]]
    expect(phone.page.locator(f".gap.lit.{way}")).to_have_text(str(answer))
    assert phone.page.evaluate("spoken.at(-1)") == prompt
    audit(phone)
    tap_card(phone, next(card for card in phone.view["legal_moves"] if counts[card] == answer))
    phone.until(lambda: phone.moves_sent() and counts.get(phone.moves_sent()[-1][0]) == answer)
    phone.choose("stand-in")
    expect(phone.page.locator("dialog")).to_contain_text("Well counted!")
    expect(phone.page.locator(".score")).to_have_count(0)


def ask_for_hint(phone):
    phone.tolerated = ("503",)  # while the coach is compiling
    with phone.page.expect_response(lambda got: "/hint?" in got.url and got.ok) as answer:
        phone.key("hint").tap()
    return answer.value.json()


def test_a_hint_is_shown_played_and_taken_back_and_the_result_leads_to_the_replay(phone, audit):
    phone.host("podkidnoy")
    phone.wait_for_turn()
    expect(phone.key("undo")).to_be_disabled()
    before, hand, hint = phone.view, phone.hand(), ask_for_hint(phone)
    prompt = phone.page.locator(".prompt")
    expect(prompt).to_contain_text(re.compile(r"your chances \d+%"))
    audit(phone)

    moves = [hint["move"], *hint["then"] * (before["phase"] == "lead")]
    follow_the_coach(phone, [koloda.Move(move) for move in moves])
    if phone.page.locator(".card-buttons .target").count():  # it could beat either of two
        tap(phone, ".card-buttons .target:first-child")
    phone.until(lambda: phone.view["move"] > before["move"])
    assert phone.moves_sent() == [moves]
    phone.wait_for_turn()
    expect(prompt).not_to_contain_text("chances")
    phone.key("undo").tap()
    phone.until(lambda: phone.view == before and phone.caught_up())
    assert phone.hand() == hand
    assert len(phone.on_table()) == len(before["table"]["pairs"])

    phone.choose("give-up", "sure")
    review, replay = (f"?{page}={phone.deal['id']}&seat=0" for page in ("review", "replay"))
    expect(phone.key(f"./{review}")).to_be_visible()
    phone.key(f"./{replay}").tap()
    expect(phone.page.get_by_text("Point of view")).to_be_visible()
    phone.page.evaluate(GO, "./")
    expect(phone.page.locator(".my-tables .after-game a")).to_have_text(["Review", "Replay"])


def test_the_memory_aid_shows_what_the_view_knows_where_the_host_allows_it(server, phone, audit):
    def cards_were_taken(deal):
        return deal["view"]["known"][1] and deal["view"]["discard"]

    _, deal = reach(server, phone, "podkidnoy", cards_were_taken, hints=True)
    view = deal["view"]
    expect(phone.page.locator(".tools")).to_have_text("Hints on")
    expect(phone.key("undo")).to_have_count(0)
    phone.key("memory").tap()
    expect(phone.page.locator(".whole-deck .mini-card")).to_have_count(36)
    assert set(phone.data(".whole-deck .is-gone", "card")) == set(view["discard"])
    assert set(phone.data(".whole-deck .is-yours", "card")) == set(view["hand"])
    assert set(phone.data(".known-cards .mini-card", "card")) == set(view["known"][1])
    audit(phone)
