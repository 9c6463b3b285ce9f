"""No tap does what was not meant, on a quick line or a slow one, and no quick player is slowed."""

import json

import pytest
from playwright.sync_api import expect
from serving import Server

from browser.phone import centre
from browser.positions import can_beat, reach, unbeaten

SLOW = 300  # milliseconds of network delay
CONTROLS = """async () => {
  const {fill, h, place} = await import("./app/lib/dom.js");
  window.pressed = [];
  const button = (key, x, y, then, more) => {
    const onclick = () => (pressed.push(key), then?.());
    const node = h("button", {"data-key": key, onclick, ...more}, key);
    node.style.position = "fixed";
    place(node, {x, y, w: 24, h: 40});
    return node;
  };
  const [changing, moving] = [h("div"), h("div")];
  const swap = () => fill(changing, button("take", 0, 100));
  window.arrive = (key) => fill(moving, button(key, 0, 400));
  fill(changing, button("beat", 0, 100, swap));
  arrive("pass");
  document.querySelector("main").replaceChildren(
    button("left", 0, 0), button("right", 24, 0), changing, moving,
    button("step", 0, 200, null, {"data-repeats": true}),
    button("slow", 0, 300, () => new Promise((done) => { window.finish = done; })),
  );
}"""

WATCH_HANDS = """window.handsSeen = new Set();
new MutationObserver(() => {
  for (const card of document.querySelectorAll('[aria-label="Your cards"] button'))
    handsSeen.add(card.dataset.button);
}).observe(document, {childList: true, subtree: true});"""
# Each step that is played out ends in a pause, so a board that has skipped is calm with none.
BUSY_AFTER_A_FRAME = """() => new Promise((done) => requestAnimationFrame(() => setTimeout(() =>
  done(document.querySelector("koloda-board").hasAttribute("data-busy")), 100)))"""


@pytest.fixture
def finger(new_phone):
    return new_phone(real_time=True, delay=SLOW)


def twins(deal):
    picks = deal["picks"].items() if deal["view"]["phase"] == "lead" else ()
    return next(([card, pick["more"][0]] for card, pick in picks if pick["more"]), None)


def two_to_beat(deal):
    pairs = unbeaten(deal)
    return len(pairs) == 2 and len(pairs[0]["covers"]) > 1 and len(pairs[1]["covers"]) > 1


def test_only_the_presses_that_were_meant_reach_a_control(new_phone):
    phone = new_phone(real_time=True)
    phone.visit()
    phone.key("language").wait_for()
    phone.page.evaluate(CONTROLS)

    def pressed():
        return phone.page.evaluate("pressed.splice(0)")

    for spots, meant in [
        ([(12, 20)] * 4, ["left"]),
        ([(12, 20), (36, 20)], ["left", "right"]),
        ([(20, 20), (29, 20)], ["left"]),  # a double tap across an edge
        ([(12, 110), (12, 130)], ["beat"]),  # and not "take", which has come in its place
        ([(12, 220)] * 3, ["step"] * 3),
    ]:
        phone.touch(*spots)
        assert pressed() == meant

    phone.touch((12, 320), (12, 320), gap=0.5)
    assert pressed() == ["slow"]
    phone.page.evaluate("finish()")
    phone.touch((12, 320))
    assert pressed() == ["slow"]

    phone.page.evaluate("addEventListener('touchend', () => arrive('lead'), {once: true})")
    phone.page.evaluate("addEventListener('pointerdown', () => arrive('late'), {once: true})")
    phone.touch((12, 420))
    assert pressed() == []

    for key, times, held, meant in [
        ("left", 2, False, 1),
        ("left", 7, True, 1),
        ("step", 3, True, 3),
    ]:
        phone.key(key).focus()
        phone.enter(times, held=held)
        assert pressed() == [key] * meant


def test_a_double_tap_makes_one_table_and_takes_one_seat(new_phone, finger):
    made = []
    finger.page.on("request", lambda request: request.method == "POST" and made.append(request))
    finger.visit()
    finger.double_tap(finger.key("host-podkidnoy"))
    finger.until(lambda: finger.state)
    assert sum("api/tables" in request.url for request in made) == 1

    guest = new_phone(real_time=True, delay=2 * SLOW)
    guest.visit(finger.table)
    guest.key("name").fill("Petya")
    guest.touch(*[guest.key("name-go")] * 2, gap=0.45)
    guest.until(lambda: guest.state["you"]["seats"])
    guest.settle()
    assert [message["type"] for message in guest.said].count("sit") == 1


@pytest.mark.parametrize(("delay", "keyboard"), [(0, False), (0, True), (SLOW, False)])
def test_a_double_press_beats_one_card(server, new_phone, delay, keyboard):
    def one_way(deal):
        first, second = unbeaten(deal) if two_to_beat(deal) else ({"covers": []},) * 2
        return [card for card in first["covers"] if card not in second["covers"]]

    phone = new_phone(real_time=True, delay=delay)
    _, deal = reach(server, phone, "podkidnoy", one_way)
    card = one_way(deal)[0]
    if keyboard:
        phone.card(card).focus()
        phone.enter(2)
    else:
        phone.double_tap(phone.card(card))
    phone.settle()
    assert [m["moves"] for m in phone.said if "moves" in m] == [[card]]


def test_a_dimmed_card_is_not_led_and_a_quick_player_is_not_slowed(server, finger):
    def pair_and_single(deal):
        singles = [card for card, pick in deal["picks"].items() if not pick["more"]]
        return twins(deal) and singles and [*twins(deal), singles[0]]

    _, deal = reach(server, finger, "podkidnoy", pair_and_single)
    first, second, single = pair_and_single(deal)
    finger.touch(finger.card(first))
    expect(finger.card(single)).not_to_have_attribute("data-live", "")
    finger.double_tap(finger.card(single))
    finger.settle()
    assert finger.moves_sent() == []
    expect(finger.card(single)).to_have_attribute("aria-pressed", "true")

    lay = centre(finger.key("lay"))
    finger.touch(finger.key("cancel"))
    finger.touch(finger.card(first), finger.card(second), lay)
    finger.until(finger.moves_sent)
    assert finger.moves_sent() == [[first, second]]


def test_two_quick_taps_lead_one_card_of_a_pair_and_a_third_does_nothing(server, finger):
    _, deal = reach(server, finger, "podkidnoy", twins)
    card = twins(deal)[0]
    finger.touch(*[finger.card(card)] * 3)
    finger.settle()
    assert finger.moves_sent() == [deal["picks"][card]["moves"]]


def test_asking_why_a_card_is_dimmed_sends_no_move(server, finger):
    def weak(deal):
        covers = unbeaten(deal)[0]["covers"] if can_beat(deal) else deal["view"]["hand"]
        return [card for card in deal["view"]["hand"] if card not in covers]

    _, deal = reach(server, finger, "podkidnoy", weak)
    finger.touch(finger.card(weak(deal)[0]))
    expect(finger.page.get_by_role("alert")).to_contain_text("does not beat")
    assert finger.moves_sent() == []


def test_a_waiting_cover_is_tapped_back_where_it_lies(server, finger):
    _, deal = reach(server, finger, "podkidnoy", two_to_beat)
    later = unbeaten(deal)[1]
    card = later["covers"][0]
    finger.drag(card, onto=later["attack"])
    finger.until(lambda: finger.deal["waiting"] and finger.caught_up())
    finger.double_tap(finger.picture(card))
    finger.until(lambda: not finger.deal["waiting"])
    assert finger.moves_sent() == [[card]]


def test_a_lit_place_in_nine_lays_its_card_which_is_raised_from_any_row(new_phone):
    phone = new_phone(real_time=True, delay=3 * SLOW)
    phone.host("nine", players=3, options={"cards": 52})
    phone.wait_for_turn()
    rest = {card: centre(phone.picture(card))[1] for card in phone.hand()}
    assert len({phone.card(card).bounding_box()["y"] for card in rest}) > 1

    phone.touch(phone.page.locator(".lit").first)
    (card,) = phone.data('.card-buttons [aria-pressed="true"]', "button")
    assert centre(phone.picture(card))[1] < rest[card] - 8
    phone.until(phone.moves_sent)
    assert phone.moves_sent() == [[card]]


def test_a_shared_phone_uncovers_no_hand_unasked(server, finger):
    both = server.client(finger.token)
    table = both.open_table("podkidnoy", name="Masha", strict=True)
    both.join(table)
    both.ask("sit", name="Petya")
    both.ask("deal")
    both.until(lambda state: state["deal"]["asked"])
    finger.context.add_init_script(WATCH_HANDS)
    finger.sit_at(table)
    show = finger.page.locator("[data-key^=look]")
    finger.touch(show)
    finger.until(finger.hand)

    leader, picks = finger.deal["seat"], finger.deal["picks"]
    card = max(picks, key=lambda card: len(picks[card]["more"]))
    led_at = centre(finger.card(card))
    finger.touch(led_at)
    if picks[card]["more"]:
        finger.touch(led_at := centre(finger.key("lay")))
    expect(show).to_be_enabled()
    box = show.bounding_box()
    assert not box["y"] <= led_at[1] <= box["y"] + box["height"]

    finger.touch(show)
    finger.until(finger.hand)
    finger.page.evaluate("handsSeen.clear()")
    hidden = finger.view["hand"]
    both.ask("leave", seat=finger.deal["seat"])
    for _ in ("standing up", "a reload"):
        expect(finger.key(f"look-{leader}")).to_be_visible()
        assert set(finger.page.evaluate("[...handsSeen]")) <= set(hidden)
        finger.page.reload()
    finger.touch(show)
    finger.until(finger.hand)
    assert finger.deal["seat"] == leader


def test_back_closes_a_sheet_and_leaves_the_history_as_it_was(new_phone):
    phone = new_phone(delay=SLOW)
    page, sheet = phone.page, phone.page.locator("dialog")
    phone.visit()
    phone.key("play-podkidnoy").tap()
    phone.until(phone.caught_up)
    table = page.url

    def step(by):
        page.evaluate("(by) => history.go(by)", by)

    def at_the_table():
        expect(sheet).to_have_count(0)
        page.wait_for_function("() => !history.state?.sheet")
        assert page.url == table

    phone.choose("setup", "seat-1")
    step(-1)
    expect(page.locator("dialog.setup")).to_be_visible()
    page.wait_for_function("() => history.state.sheet")
    step(-1)
    at_the_table()
    step(1)
    phone.settle()
    at_the_table()
    phone.choose("close")
    at_the_table()
    phone.choose()
    page.touchscreen.tap(20, 20)  # over the button for the first page
    at_the_table()
    phone.choose()
    page.keyboard.press("Escape")
    at_the_table()
    expect(phone.key("menu")).to_be_focused()
    assert [message["type"] for message in phone.said].count("hello") == 1

    phone.choose("preferences")
    page.reload()
    phone.key("menu").wait_for()
    at_the_table()

    phone.choose("give-up", "sure")
    page.locator('dialog.result a[href*="replay="]').first.tap()
    phone.key("last").wait_for()
    step(-1)
    expect(page.locator("dialog.result")).to_be_visible()
    step(-1)
    at_the_table()
    step(-1)
    expect(phone.key("language")).to_be_visible()


def test_skipping_to_the_end_plays_out_nothing_more(new_phone, tmp_path):
    with Server(tmp_path, lazy=True) as paced:
        phone = new_phone(paced.url, delay=SLOW)
        phone.host("akulina", pace="slow", players=4)
        phone.key("forward").tap()
        phone.key("forward-end").tap()
        phone.until(lambda: phone.over)
        assert not phone.page.evaluate(BUSY_AFTER_A_FRAME)
        phone.page.close()


def test_neither_a_move_nor_a_sheet_restyles_the_art(chromium, new_phone):
    """Its thousands of nodes take a slow phone several frames. One `:has() > *` is enough."""
    phone = new_phone(art=True)
    phone.host("nine", players=3, options={"cards": 52})
    phone.wait_for_turn()
    chromium.start_tracing(page=phone.page, categories=["devtools.timeline"])
    phone.choose("close")
    phone.tap_until(phone.moves_sent)
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < 1500
