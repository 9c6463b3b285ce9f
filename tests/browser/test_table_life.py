"""Nobody holds up a table, all that happens is said, and nothing is lost."""

import re

import pytest
from playwright.sync_api import expect
from serving import Server

DELAY = 300
HARD_NAMES = ["W" * 20, "عبد الرحمن", "👩‍👩‍👧‍👦🦊🃏", "Sasha", "Sasha"]
# Each name on show: its text, whether it is within the screen, and whether a word of it is broken.
NAMES_SHOWN = """() => [...document.querySelectorAll("dialog bdi")].map((tag) => {
  const { left, right } = tag.getBoundingClientRect();
  const broken = [...tag.textContent.matchAll(/\\S+/g)].some(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(tag.firstChild, index);
    range.setEnd(tag.firstChild, index + word.length);
    return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1;
  });
  return [tag.textContent, left >= 0 && right <= innerWidth && !broken];
})"""
THREE_TOPS = """() => {
  const buttons = [...document.querySelectorAll(".prompt button")];
  return buttons.length === 3 && buttons.map((button) => button.offsetTop);
}"""
SPILLED = """() => [...document.querySelectorAll("dialog :is(.button, h2, .sheet-body)")]
  .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.textContent)"""


@pytest.fixture(scope="module")
def impatient(chromium, tmp_path_factory):
    """A server that waits a second for someone, where a real one waits a minute."""
    folder = tmp_path_factory.mktemp("impatient")
    with Server(folder, pace="instant", lazy=True, waits=(0.3, 1)) as server:
        yield server


def seated(server, table, name):
    friend = server.client()
    friend.join(table)
    assert friend.ask("sit", name=name)["type"] == "ack"
    return friend


def deal_to(phone, *friends):
    phone.key("deal").tap()
    phone.until(lambda: phone.deal)
    for friend in friends:
        friend.until(lambda state: state["deal"] and state["deal"]["view"])
    phone.until(phone.caught_up)


def test_a_slow_host_is_nudged_and_replaced_and_comes_back_with_one_tap(impatient, new_phone):
    masha, petya = (new_phone(impatient.url, delay=DELAY) for _ in range(2))
    masha.context.add_init_script("navigator.vibrate = (buzz) => (window.buzz = buzz)")
    petya.join(masha.host("podkidnoy", start=False, strict=True), "Petya")

    expect(masha.page.locator(".deal-bar")).to_contain_text("Everyone is waiting for you to deal")
    expect(masha.page).to_have_title(re.compile("^● Your deal"))
    expect(petya.page.locator(".deal-bar [data-key=claim]")).to_be_visible()
    masha.page.locator(".game-intro").tap()  # a page buzzes only once it has been touched
    petya.key("nudge").tap()
    expect(masha.page).to_have_title(re.compile("^🔔"))
    expect(masha.page.locator(".news")).to_contain_text("Petya: Masha, we're waiting!")
    assert masha.page.evaluate("window.buzz.length") > 1

    masha.key("deal").tap()
    petya.tap_until(lambda: petya.view.get("turn") == 0)
    expect(masha.page.locator(".prompt")).to_contain_text("They're waiting")
    expect(masha.page).to_have_title(re.compile("^● Your turn"))
    expect(petya.page.locator(".prompt [data-key=claim]")).to_be_visible()
    tops = petya.page.wait_for_function(THREE_TOPS).json_value()
    assert len(set(tops)) == 1  # a second row would hide the table
    petya.page.locator(".prompt [data-key=stand-in]").tap()
    expect(masha.page.locator(".news")).to_contain_text("a bot is playing for you")
    assert "waiting" not in masha.page.locator(".news").inner_text()

    petya.choose("log")
    expect(petya.page.locator(".is-notice").first).to_contain_text("so a bot stands in")
    expect(petya.page.locator(".is-by-bot").first).to_contain_text("Masha (bot)")
    masha.page.reload()
    masha.key("come-back").tap()
    expect(petya.page.locator("dialog .news")).to_contain_text("Masha is back")

    petya.key("close").tap()
    petya.choose("give-up", "sure")
    expect(petya.page.locator("dialog.result [data-key=nudge]")).to_be_visible()
    petya.key("close").tap()
    petya.page.locator(".prompt [data-key=claim]").tap()
    expect(masha.page.locator(".news")).to_contain_text("Petya is now the host")

    masha.page.locator('dialog.result a[href*="replay="]').tap()
    expect(masha.page.locator(".moves .by-bot").first).to_contain_text("Masha (bot)")
    masha.key("to-table").tap()
    expect(masha.page.locator("dialog.result")).to_be_visible()


def test_a_bot_is_offered_for_someone_away_only_once_play_has_stopped_at_them(server, phone):
    phone.page.clock.install()
    petya = seated(server, phone.host("podkidnoy", start=False, strict=True), "Petya")
    deal_to(phone, petya)
    phone.tap_until(lambda: phone.view["turn"] == 1)
    phone.until(phone.caught_up)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)
    petya.close()
    expect(phone.page.locator(".seat.away")).to_have_count(1)
    phone.page.clock.run_for(1500)  # the longest pause before the table passes for someone
    assert phone.key("stand-in").count() == 0
    phone.page.clock.run_for(1500)
    expect(phone.page.locator(".prompt")).to_contain_text("Petya is away")
    expect(phone.key("stand-in")).to_be_visible()


def test_notices_that_come_together_are_each_shown_clear_of_the_hand(server, new_phone):
    host, phone = server.client(), new_phone()
    table = host.open_table("podkidnoy", name="Masha", players=4, options={"teams": True})
    host.join(table)
    friends = [seated(server, table, name) for name in ("Petya", "Olya", "Dima")]
    host.ask("deal")
    for client in (host, *friends):
        client.until(lambda state: state["deal"] and state["deal"]["wants_entropy"])
    phone.page.clock.install()
    phone.visit(table)
    phone.until(phone.caught_up)
    phone.key("watching").tap()
    expect(phone.page.locator(".callout")).to_contain_text("teams must be equal")
    phone.key("close").tap()

    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)
    host.ask("setup", strict=True, hints=True, options={"transfer": True, "cards": 52})
    phone.until(lambda: phone.state["notices"])
    texts, news = [notice["text"] for notice in phone.state["notices"]], phone.page.locator(".news")
    assert len(texts) == 4
    expect(news.locator("p")).to_have_text(texts[:3])
    box, prompt = news.bounding_box(), phone.page.locator(".prompt").bounding_box()
    assert box["y"] + box["height"] < prompt["y"]
    for text in texts:
        expect(phone.page.get_by_role("log")).to_contain_text(text)
    phone.page.clock.run_for(6000)
    expect(news.locator("p")).to_have_text(texts[3:])

    phone.page.clock.resume()
    host.ask("give_up", deal=1)
    expect(phone.page.get_by_role("dialog", name="The Reds win")).to_be_visible()
    expect(phone.page.locator(".winners li")).to_have_text(["Petya", "Dima"])
    expect(phone.page.locator(".score .team-tag")).to_have_text(["Blues"] * 2 + ["Reds"] * 2)


def test_a_winner_is_never_shown_as_the_loser_and_a_cut_names_the_new_fool(server, phone):
    phone.page.clock.install()
    petya = seated(server, phone.host("prostoy", start=False, pace="fast"), "Petya")
    deal_to(phone, petya)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 4)  # short of a lost link
    petya.ask("give_up", deal=1)
    expect(phone.key("result")).to_be_visible()
    phone.page.clock.run_for(2000)  # the table is still in full view
    assert phone.page.locator("dialog").count() == 0
    phone.page.clock.resume()
    expect(phone.page.get_by_role("dialog", name="You win!")).to_be_visible()
    expect(phone.page.locator(".celebrating .winners li")).to_have_text(["Masha"])
    expect(phone.page.locator(".losers:has(.cap) li")).to_have_text(["Petya"])

    phone.key("cut-0").tap()
    expect(phone.page.get_by_role("dialog", name="are now the fool")).to_be_visible()
    expect(phone.page.locator(".podium-side:has(.cap) li")).to_have_text(["Masha"])
    expect(phone.page.locator(".celebrating")).to_have_count(0)
    assert phone.page.locator(".news p", has_text="the fool").count() == 0  # it is the title

    phone.deal_again()
    phone.choose("past-deals")
    expect(phone.page.locator(".past-list")).to_contain_text("Masha then cut, and became the fool")


def test_a_notice_goes_once_it_is_untrue_and_russian_cards_are_declined_aloud(server, new_phone):
    host, phone = server.client(), new_phone(locale="ru-RU", delay=DELAY)
    table = host.open_table("podkidnoy", name="Masha")
    host.join(table)
    phone.page.clock.install()
    phone.join(table, "Petya")
    phone.page.clock.run_for(6000)
    news = phone.page.locator(".news p")
    for clock in (30, 60, 120):
        host.ask("setup", clock=clock)
    expect(news.last).to_contain_text("120")
    assert news.count() == 1

    host.ask("deal")
    host.until(lambda state: state["deal"] and state["deal"]["view"])
    phone.until(phone.caught_up)
    phone.choose("stand-in")
    phone.key("come-back").tap()
    expect(news.last).to_have_text("Вы снова в игре")
    assert news.filter(has_text="бот").count() == 0

    announce = "(text) => import('./app/lib/notice.js').then(({ announce }) => announce(text))"
    phone.page.evaluate(announce, "Яга подкидывает 6♦")
    expect(phone.page.get_by_role("log").last).to_contain_text("подкидывает шестёрку бубен")


def test_a_changed_set_up_costs_no_loss_and_earlier_deals_stay_in_reach(new_phone, audit):
    phone = new_phone(delay=DELAY, size=(1280, 800))
    phone.host("podkidnoy")
    phone.wait_for_turn()
    phone.choose("setup", "rules=teams")
    expect(phone.page.locator(".roster li")).to_have_count(4)
    phone.key("restart").tap()
    phone.until(lambda: phone.deal["number"] == 2 and phone.caught_up())
    assert [seat["losses"] for seat in phone.state["table"]["seats"]] == [0] * 4
    usual = phone.page.evaluate("JSON.parse(localStorage['koloda.usual.podkidnoy'])")
    assert (usual["players"], usual["options"]["teams"]) == (4, True)

    side = phone.page.locator(".side")
    expect(side.locator(".score tbody tr")).to_have_count(4)
    expect(side.locator(".whole-deck .is-yours")).to_have_count(len(phone.hand()))
    expect(side.locator(".log-lines")).to_contain_text("the cards are dealt again")

    verdict = "fair" if phone.contributed else "partial"
    phone.choose("give-up", "sure")
    phone.deal_again()
    phone.until(phone.caught_up)
    phone.choose("past-deals")
    expect(phone.page.locator(".past-list > li")).to_contain_text(["You lost"])
    expect(phone.page.locator(".fairness")).to_have_attribute("data-verdict", verdict)
    audit(phone)
    phone.page.locator('.past-list a[href*="replay="]').tap()
    expect(phone.page.locator(".moves")).to_be_visible()
    phone.page.go_back()
    expect(phone.key("menu")).to_be_visible()

    phone.page.evaluate("localStorage.removeItem('koloda.deals')")
    phone.choose("past-deals")
    expect(phone.page.locator(".fairness")).to_have_attribute("data-verdict", "partial")


def test_a_hand_is_taken_away_only_after_a_question_and_names_stay_whole(server, new_phone):
    phone = new_phone(locale="ru-RU")
    table = phone.host("podkidnoy", start=False, players=6)
    friends = [seated(server, table, name) for name in HARD_NAMES]
    deal_to(phone, *friends)

    def names():
        shown = phone.page.evaluate(NAMES_SHOWN)
        assert [name for name, whole in shown if not whole] == []
        assert phone.page.evaluate(SPILLED) == []
        return {name for name, _ in shown}

    phone.choose("setup")
    assert names() == {"Masha", *HARD_NAMES, "Sasha 2"}
    phone.key("seat-1").tap()
    assert HARD_NAMES[0] in names()
    phone.key("give-bot").tap()
    expect(phone.page.locator("dialog.sure")).to_contain_text("Карты сразу перейдут к боту")
    assert HARD_NAMES[0] in names()
    phone.key("stay").tap()
    phone.key("seat-0").tap()
    phone.key("stand-up").tap()
    phone.key("stay").tap()
    assert [message for message in phone.said if message["type"] in ("seat", "leave")] == []

    phone.key("close").tap()
    friends[0].ask("give_up", deal=1)
    expect(phone.page.locator("dialog.result")).to_be_visible()
    assert names() == {"Masha", *HARD_NAMES, "Sasha 2"}
