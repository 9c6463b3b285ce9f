"""How the board looks and feels: seats, the clock, the last bout, settings and large print."""

import pytest
from playwright.sync_api import expect

import koloda
from browser.staged import Stage, played, state_of

BOXES = "(all) => all.map((node) => node.getBoundingClientRect().toJSON())"
# A device with a voice and a motor, which notes what is asked of them.
SENSES = """window.felt = []; window.spoken = [];
navigator.vibrate = (pattern) => felt.push(pattern);
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", {value: {
  getVoices: () => ["en", "ru"].map((lang) => ({lang, localService: true})),
  speak: ({text, onend}) => { if (text) { spoken.push(text); queueMicrotask(onend); } },
  cancel() {},
}});"""


def defending(cards=4, pairs=1, **options):
    """Seat 0 is to defend, after the first bout, and holds a trump and something else."""

    def wanted(view):
        suits = {card[-1] == view["table"]["trump"] for card in view["hand"]}
        asked = view["phase"] == "defend" and view["turn"] == 0 and view["round"] > 0
        enough = len(view["hand"]) >= cards and len(view["table"]["pairs"]) >= pairs
        return asked and enough and len(suits) == 2

    return played("podkidnoy", wanted, **options)


def boxes(phone, selector):
    return phone.page.locator(selector).evaluate_all(BOXES)


def person(name, **more):
    return {"name": name, "kind": "person", "level": None} | more


def test_the_seats_say_who_attacks_whom_and_who_is_who(phone, audit):
    game = defending(players=6, teams=True)
    table = game.view(0).to_dict()["table"]
    seats = {
        1: person("Alexandrina Petrova"),
        2: person("Konstantinopolskaya"),
        3: person("Konstantinopolskay 2"),
        4: person("محمد عبد الله", stand_in=True),
    }
    stage = Stage(phone)
    stage.show(state_of(game, seats=seats))
    page = phone.page

    expect(page.locator(".attack")).to_have_attribute("data-seats", f"{table['leader']} 0")
    tops = [box["top"] for box in boxes(phone, ".seat:not(.near)")]
    assert tops[0] > tops[1] > tops[2] < tops[3] < tops[4]
    expect(page.locator(".seat .tag:not(.absent)")).to_have_text(["Blues", "Reds"] * 3)
    expect(page.locator(".seat").nth(4).locator(".absent")).to_have_text("bot plays")
    names = page.locator(".seat .name").all_inner_texts()
    assert names[1] == "Alexandrina\nPetrova"
    assert names[2].endswith("ya") and names[3].endswith("2")
    for name, seat in zip(boxes(phone, ".seat .name"), boxes(phone, ".seat"), strict=True):
        assert seat["left"] <= name["left"] and name["right"] <= seat["right"]
    trumps = {card for card in phone.hand() if card[-1] == table["trump"]}
    assert set(phone.data('.card.trump[data-place="0"]', "card")) == trumps
    audit(phone)

    stage.show(state_of(defending(), seats={1: {"level": "master"}}))
    expect(page.locator(".seat .tag")).to_have_text(["Master"])


def test_the_clock_counts_down_and_warns_in_every_way(phone):
    phone.context.add_init_script(SENSES)
    phone.page.clock.install()
    stage, game = Stage(phone, voice="on"), defending()
    stage.show(state_of(game))
    phone.page.touchscreen.tap(180, 20)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)
    stage.show(state_of(game, clock={"seat": 0, "seconds": 15, "left": 15}))
    clock = phone.page.locator(".seat.near .clock")
    expect(clock).to_have_text("15")
    phone.page.evaluate("felt.length = spoken.length = 0")

    phone.page.clock.run_for(9500)
    expect(clock).to_have_text("6")
    assert phone.page.evaluate("[felt, spoken]") == [[], []]
    phone.page.clock.run_for(2000)
    expect(phone.page.locator("[data-late] .clock.late")).to_have_text("4")
    expect(phone.page.get_by_role("log").last).to_contain_text("5 seconds left")
    assert phone.page.evaluate("[felt.length, spoken]") == [1, ["5 seconds left"]]

    stage.show(state_of(game))
    expect(phone.page.locator(".clock, [data-late]")).to_have_count(0)


def test_the_last_bout_can_be_seen_again(new_phone, audit):
    phone = new_phone(color_scheme="dark")
    state = state_of(defending())
    cleared = [event for event in state["deal"]["events"] if event["source"] == "table"][-1]
    Stage(phone).show(state)
    phone.key("last-round").tap()

    pictures = phone.page.locator(".stacks use")
    expect(pictures).to_have_count(len(cleared["cards"]))
    shown = pictures.evaluate_all("(all) => all.map((use) => use.getAttribute('href'))")
    assert sorted(shown) == sorted(f"#art-{card}" for card in cleared["cards"])
    expect(phone.page.locator(".last-round .ending")).to_have_count(1)
    audit(phone)


@pytest.mark.parametrize("name", ["podkidnoy", "drunkard"])
def test_the_final_cards_stay_on_the_table_and_a_win_is_celebrated(new_phone, name):
    phone = new_phone(reduced_motion="no-preference")
    phone.context.add_init_script(
        """window.moved = new Set(); const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
          moved.add(this.className || this.parentNode.className);
          return animate.apply(this, how);
        };"""
    )
    game = played(name, lambda view: view["result"] and 0 in view["result"]["winners"])
    end = state_of(game, since=game.view(0).move, pace="fast")
    (cleared,) = [event for event in end["deal"]["events"] if event["source"] == "table"]
    before = koloda.new(name, seed=game.seed)
    for _, move in game.moves[:-1]:
        before.play(move)
    stage = Stage(phone)
    stage.show(state_of(before, id=end["deal"]["id"]))
    stage.show(end)

    assert phone.on_table() == set(cleared["cards"])
    assert {"confetti", "cap"} <= set(phone.page.evaluate("[...moved]"))
    expect(phone.page.locator(".seat.winner")).to_contain_text("You")
    expect(phone.page.locator(".seat.capped")).to_contain_text("Yaga")


def test_settings_change_the_table_and_junk_in_them_is_ignored(new_phone):
    phone = new_phone(art=True, color_scheme="dark")
    state = state_of(defending(cards=8))
    stage = Stage(phone, back="none such", order="?", colours="four")
    stage.show(state)
    root, trump = phone.page.locator("html"), phone.view["table"]["trump"]
    expect(root).to_have_attribute("data-theme", "dark")
    assert phone.hand()[-1][-1] == trump

    phone.choose("preferences")
    for key in ("theme=light", "felt=blue", "back=gzhel", "order=suit", "trumps=left"):
        phone.key(key).tap()
    phone.page.reload()
    phone.until(lambda: len(stage.sockets) > 1)
    stage.show(state)

    for name, value in [("theme", "light"), ("felt", "blue"), ("colours", "four")]:
        expect(root).to_have_attribute(f"data-{name}", value)
    back = phone.page.locator(".art-back").first
    assert "1c4aa8" in back.evaluate("(node) => getComputedStyle(node).backgroundImage")  # cobalt
    suits = [card[-1] for card in phone.hand()]
    assert suits[0] == trump and suits == sorted(suits, key=suits.index)


def test_large_print_holds_twenty_cards_and_speaks_the_moves(phone, audit):
    phone.context.add_init_script(SENSES)
    game = defending(cards=20)
    stage = Stage(phone, lang="ru")
    stage.show(state_of(game, "ru"))
    usual = boxes(phone, ".actions .red")[0]["height"]
    phone.choose("preferences", "print")
    audit(phone)
    phone.key("close").tap()

    faces = phone.page.locator('.card[data-place="0"] use[href^="#art-large-"]')
    expect(faces).to_have_count(len(phone.view["hand"]))
    for box in boxes(phone, '[aria-label="Ваши карты"] button'):
        assert box["width"] >= 28 and box["height"] >= 56
        assert box["left"] >= 0 and box["right"] <= 360
    assert boxes(phone, ".actions .red")[0]["height"] > usual * 1.2

    state = state_of(game, "ru", since=game.view(0).move + 1, pace="fast")
    lines = ["Яга подкидывает 7♥", "Яга ходит: Д♠ Д♣", "Вы кроете В♦ картой Т♦"]
    event = {"move": game.view(0).move, "kind": "pass", "seat": 1, "cards": [], "others": []}
    event |= dict.fromkeys(["source", "target", "on", "number"])
    state["deal"] |= {"events": [event | {"text": line} for line in lines], "headline": "Ваш ход"}
    phone.page.evaluate("spoken.length = 0")
    stage.show(state)
    phone.until(lambda: len(phone.page.evaluate("spoken")) == 4)
    assert phone.page.evaluate("spoken") == [
        "Яга подкидывает семёрку червей",
        "Яга ходит: дама пик, дама треф",
        "Вы кроете валета бубен картой туз бубен",
        "Ваш ход",
    ]


@pytest.mark.parametrize("size", ["usual", "large"])
def test_no_label_spills_however_many_buttons_there_are(phone, size):
    Stage(phone, lang="ru", print=size)
    spilt = phone.page.evaluate(
        """async (view) => {
          const {Board} = await import("./app/board/board.js");
          const {localState} = await import("./app/board/local-state.js");
          const {layoutOf, loadLayout} = await import("./app/games/registry.js");
          await loadLayout(view);
          const named = (...texts) => texts.map((text) => ({key: text, text, act() {}}));
          const actions = named("Поторопить", "Посадить бота", "Стать хозяином стола");
          const board = new Board({layout: layoutOf, onMove: async () => {}});
          board.addOverlay({
            buttons: () => [
              {key: "cancel", text: "Отмена", icon: "close", act() {}},
              ...named("Подменить ботом", "Перевести"),
            ],
            prompt: (prompt) => ({...prompt, actions}),
          });
          board.fillSlot("seat", Object.assign(document.createElement("p"), {className: "round"}));
          document.body.append(board.element);
          board.show(localState({id: "a", game: view.game, view, names: ["A", "B"]}));
          await board.shown();
          const seat = board.element.querySelector(".own-seat").getBoundingClientRect();
          const buttons = board.element.querySelectorAll(":is(.prompt, .actions) button");
          return [...buttons].map((button) => {
            const words = new Range();
            words.selectNodeContents(button);
            const [inner, outer] = [words, button].map((one) => one.getBoundingClientRect());
            return inner.left < outer.left || inner.right > outer.right || outer.right > 360
              || inner.top < outer.top || inner.bottom > outer.bottom
              || (outer.bottom > seat.top && outer.left < seat.right);
          });
        }""",
        state_of(defending())["deal"]["view"],
    )
    assert spilt == [False] * 6


def test_a_tie_in_drunkard_speaks_to_the_player():
    game = played("drunkard", lambda view: view["table"]["tied"])
    tie = next(event for event in game.view(0).events(0) if event.kind == "tie")
    assert tie.say("en", ["Masha", "Yaga"], 0) == "A tie: you, Yaga"
    assert tie.say("en", ["Masha", "Yaga"]) == "A tie: Masha, Yaga"
