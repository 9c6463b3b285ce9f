"""Nine for children: its sums, what is said to every tap, the voice, and the page for parents."""

import json
import re

from playwright.sync_api import expect

import koloda
from browser.staged import Stage, state_of

# An iPhone: it drops every line until it has been given one within a tap, and so with a wake lock.
IPHONE = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const tapping = () => window.event?.type === "click";
let speaks = false;
Object.defineProperty(window, "speechSynthesis", {value: {
  getVoices: () => [{lang: "en-GB", localService: true}],
  cancel() {},
  speak({text, onend}) {
    speaks ||= tapping();
    if (speaks && text) { spoken.push(text); queueMicrotask(onend); }
  },
}});
window.locks = 0;
Object.defineProperty(navigator, "wakeLock", {value: {
  async request() {
    if (!tapping()) throw new Error("Permission was denied");
    locks++;
    return {released: false, release() {}};
  },
}});"""
LOAD = """async () => {
  await (await import("./app/lib/i18n.js")).addPhrases("gentle");
  const files = ["turn", "sums", "practice"].map((name) => import(`./app/games/nine/${name}.js`));
  window.nine = Object.assign({}, ...await Promise.all(files));
}"""
EVERY_SUM = """() => nine.LEVELS.flatMap((level) => [...Array(13).keys()].map((at) => {
  const answer = at + 2;
  const said = (sum) => [nine.inFigures(sum, false), nine.inFigures(sum, true), nine.fact(sum)];
  return [level, answer, nine.sumsFor(answer, Math.sign(answer - 9), level).map(said)];
}))"""
EVERY_TAP = """([playable, hand]) => nine.LEVELS.flatMap((level) => hand.map((card) => {
  nine.change("taps", {level, grows: false});
  const turn = new nine.Turn("taps", playable, 3);
  const [before, taps] = [nine.childNamed("taps").levels[level]?.right ?? 0, []];
  while (taps.length < 2 && !taps.at(-1)?.[0]) {
    const laid = turn.tap(card);
    taps.push([laid, laid ? turn.verdict(card) : turn.words]);
  }
  return [card, taps, nine.childNamed("taps").levels[level].right - before];
}))"""
LEVELS_AFTER = """(tries) => [...tries].map((mark) => {
  const [sum] = nine.sumsFor(8, -1, nine.childNamed("grows").level);
  nine.noteTry("grows", sum, mark === "+" ? 8 : 7, mark === "+");
  return nine.childNamed("grows").level;
}).join("")"""


def test_every_sum_is_true_and_every_tap_is_judged_as_an_answer_to_it(first_page):
    first_page.evaluate(LOAD)
    for level, answer, sums in first_page.evaluate(EVERY_SUM):
        assert sums, (level, answer)
        for asked, solved, fact in sums if (level, answer) != (1, 9) else ():
            first, sign, second, total = re.fullmatch(r"(\d+) (.) (\d+) = (\d+)", solved).groups()
            assert int(first) + int(second) * {"+": 1, "−": -1}[sign] == int(total) <= 20
            assert asked.replace("?", str(answer)) == solved != asked
            word = "plus" if sign == "+" else "minus"
            way = "more" if sign == "+" else "less"
            short = f"{total} is one {way} than {first}"
            assert fact == (short if level == 1 else f"{first} {word} {second} is {total}")

    playable, deck = ["8C", "8D", "9H", "QS"], [*map(str, koloda.new("nine", cards=52).deck)]
    for card, taps, counted in first_page.evaluate(EVERY_TAP, [playable, deck]):
        right, fits = card.startswith("8"), card in playable
        assert counted == right
        assert [laid for laid, _ in taps] == ([True] if right and fits else [False, fits])
        assert all(words.startswith("Yes") == right for _, words in taps), (card, taps)
        assert not any(re.search(r"\d\. \d", words) for _, words in taps), taps
        assert ("again to lay it" in taps[0][1]) == (fits and not right)

    levels = first_page.evaluate(LEVELS_AFTER, "+++-++++" + "+++++++" + "-+---" + "----" + "----")
    assert levels == "11111112" + "2222223" + "33332" + "2221" + "1111"
    first_page.evaluate("localStorage.removeItem('koloda.practice')")


def test_a_child_is_corrected_aloud_beside_the_sum_and_a_parent_sees_it(phone, audit):
    phone.context.add_init_script(IPHONE)
    page, stage = phone.page, Stage(phone)
    hands = ["8C 8H QS KD JH", "7C 10C 9H", "6C 9D KS"]
    game = koloda.setup("nine", hands, table="9C 9S 10S JS", leader=0)
    stage.show(state_of(game, gentle=True))
    words, figures = page.locator(".prompt b"), page.locator(".prompt small")
    expect(words).to_have_text("What is one less than 9?")
    expect(page.locator(".gap.lit.less")).to_have_text("8")
    expect(phone.card("JH")).to_have_attribute("aria-label", "11 of hearts")
    assert not re.search("jack|queen|king", page.locator("body").aria_snapshot())
    audit(phone)

    assert page.evaluate("[spoken, locks]") == [[], 0]
    page.touchscreen.tap(180, 120)
    assert page.evaluate("[spoken, locks]") == [["What is one less than 9?"], 1]
    again = "Or tap 12 of spades again to lay it."
    for card, said, shown in [
        ("QS", f"That is 12. Start at 9 and count back 1. {again}", "?"),
        ("8H", "Yes, 8! But this row needs 8 of clubs", "8"),
    ]:
        phone.card(card).press("Enter")
        expect(figures).to_have_text(f"9 − 1 = {shown}")
        expect(words).to_contain_text(said[:11])
        assert page.evaluate("[spoken.at(-1), locks]") == [said, 1]
    assert not page.locator(".toast p").count()
    game.play("8C")
    phone.card("8C").press("Enter")
    stage.sockets[-1].send(json.dumps(state_of(game, gentle=True, since=1, pace="fast")))
    phone.until(lambda: page.evaluate("spoken.at(-1)") == "Yes! 8 is one less than 9")

    phone.visit()
    phone.key("./?parents=nine").tap()
    expect(page.locator(".tally")).to_have_text("0 of 1 right at the first try")
    expect(page.locator(".facts").first).to_have_text("9 − 1 = 8answered 12")
    audit(phone)


def test_harder_sums_light_no_card_and_the_result_has_no_score(phone):
    phone.visit("?parents=nine")
    phone.key("level-0=5").tap()
    phone.key("play").tap()
    phone.wait_for_turn()
    expect(phone.page.locator(".prompt small")).to_have_text(re.compile(r"\d+ [+−] \? = \d+"))
    assert not phone.page.locator(".card.playable, .card.dim, .gap.lit, .gap.open").count()
    phone.tap_until(phone.moves_sent)
    phone.choose("stand-in")
    expect(phone.page.locator("dialog")).to_contain_text("Well counted!")
    expect(phone.page.locator(".score")).to_have_count(0)
    expect(phone.key("./?parents=nine")).to_be_visible()
