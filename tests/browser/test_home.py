"""The first page: what Play starts, who one plays as, and "My tables"."""

import json
import re

from playwright.sync_api import expect

KOSCHEI, SADKO, FOX = 3, 6, 10
FAMILY = "👨‍👩‍👧‍👦"


def keep(phone, **items):
    """As an earlier visit left them."""
    kept = {f"koloda.{key}": json.dumps(value) for key, value in items.items()}
    fill = f"Object.assign(localStorage, {json.dumps(kept)})"
    phone.context.add_init_script(f"if (location.host && !localStorage.length) {fill}")


def tables_made(phone):
    made = []

    def note(sent):
        if sent.method == "POST" and "api/tables" in sent.url:
            made.append(sent.url)

    phone.page.on("request", note)
    return made


def bots_of(phone):
    return [(seat["character"], seat["level"]) for seat in phone.state["table"]["seats"][1:]]


def test_what_is_picked_on_the_first_page_is_played_with_bots_and_with_friends(new_phone, audit):
    phone = new_phone(delay=300)
    phone.visit()
    expect(phone.key("play-podkidnoy")).to_be_in_viewport(ratio=1)
    audit(phone)

    phone.key("profile").tap()
    phone.key("name").fill(FAMILY * 21)
    expect(phone.key("name")).to_have_value(FAMILY * 20)
    phone.key(f"portrait={FOX}").tap()
    audit(phone)
    phone.key("name-go").tap()

    for key in ("variant=perevodnoy", "variant=teams", "opponents-podkidnoy"):
        phone.key(key).tap()
    for key in (f"character={KOSCHEI}", "level=novice", "bot=1", f"character={SADKO}"):
        phone.key(key).tap()
    expect(phone.page.locator("dialog h2")).to_have_text("Partner")
    audit(phone)
    phone.key("chosen").tap()
    expect(phone.page.locator("#usual-podkidnoy")).to_have_text("Perevodnoy · 2 against 2")

    phone.key("host-podkidnoy").tap()
    phone.until(lambda: phone.state)
    table = phone.state["table"]
    assert (table["options"]["transfer"], table["options"]["teams"]) == (True, True)
    assert [seat["kind"] for seat in table["seats"]] == ["person", *["open"] * 3]
    assert (table["seats"][0]["name"], table["seats"][0]["portrait"]) == (FAMILY * 20, FOX)

    phone.visit()
    phone.key("play-podkidnoy").tap()
    phone.until(lambda: phone.deal)
    assert phone.state["table"]["options"] == table["options"]
    assert bots_of(phone)[:2] == [(KOSCHEI, "novice"), (SADKO, "expert")]


def test_play_starts_the_whole_set_up_that_was_last_dealt(phone):
    bots = [{"level": "novice", "character": KOSCHEI}, {"level": "random", "character": SADKO}]
    rules = {"options": {"cards": 52}, "clock": 120, "strict": True, "hints": True}
    phone.host("podkidnoy", start=False, bots=bots, **rules)
    phone.deal_again()
    phone.until(lambda: phone.page.evaluate("'koloda.usual.podkidnoy' in localStorage"))
    dealt, seated = phone.state["table"], bots_of(phone)

    phone.visit()
    said = "Podkidnoy · 3 players · 120 s a move · Deck: 52 cards"
    expect(phone.page.locator("#usual-podkidnoy")).to_contain_text(said)
    phone.key("play-podkidnoy").tap()
    phone.until(lambda: phone.state["table"]["id"] != dealt["id"])
    assert bots_of(phone) == seated
    assert {key: phone.state["table"][key] for key in rules} == {key: dealt[key] for key in rules}

    phone.visit()
    phone.key("reset-podkidnoy").tap()
    expect(phone.page.locator("#usual-podkidnoy")).to_have_text("Podkidnoy · 3 players")


def test_two_quick_taps_make_one_table_even_if_the_set_up_is_refused(new_phone):
    phone = new_phone(delay=300, real_time=True)
    phone.tolerated = ("409",)
    too_few_cards = {"players": 6, "options": {"cards": 24}, "bots": [{"character": KOSCHEI}]}
    junk = {"usual.nine": {"players": "x", "bots": [7, None], "options": 3}, "usual.akulina": "x"}
    keep(phone, **{"usual.podkidnoy": too_few_cards}, **junk, portrait={}, tables="x")
    made = tables_made(phone)
    phone.visit()
    phone.touch(phone.key("play-podkidnoy"), phone.key("host-podkidnoy"))
    expect(phone.page.locator(".toast")).to_contain_text("this table has the usual rules")
    phone.until(lambda: phone.deal)
    assert len(made) == 2  # the refused one, and the plain one
    assert bots_of(phone) == [(KOSCHEI, "casual")]


def test_my_tables_follows_the_play_and_a_table_can_be_removed(new_phone, server, audit):
    phone = new_phone(delay=300)
    own = server.client(phone.token)
    waiting, playing = own.open_table("nine"), own.open_table("podkidnoy")
    keep(phone, token=phone.token)
    phone.page.clock.install()
    phone.visit()
    rows = phone.page.locator(".my-tables li")
    expect(rows.locator(".table-status b")).to_have_text(["Not dealt yet"] * 2)
    order = phone.data(".my-tables li", "key")
    phone.key(f"remove-{waiting}").focus()

    own.join(playing)
    own.ask("deal")
    own.until(lambda state: state["deal"] and state["deal"]["asked"])
    phone.page.clock.fast_forward(4000)
    expect(phone.page).to_have_title("Your turn · Koloda")
    expect(phone.key("your-turn")).to_have_attribute("href", playing)
    expect(phone.key(f"remove-{waiting}")).to_be_focused()
    assert phone.data(".my-tables li", "key") == order
    audit(phone)

    phone.key(f"remove-{waiting}").tap()
    expect(phone.page.locator("dialog")).to_contain_text("You give up your seat. The table stays")
    phone.key("keep").tap()
    phone.key(f"remove-{playing}").tap()
    expect(phone.page.locator("dialog")).to_contain_text("a bot gets your cards")
    phone.key("remove").tap()
    expect(rows).to_have_count(1)
    expect(phone.page).to_have_title("Koloda: Russian card games")
    own.until(lambda state: state["deal"]["seats"][0]["left"])

    # A row that would move the others waits for the finger to lift.
    phone.page.dispatch_event(".footnote", "pointerdown")
    own.open_table("akulina")
    for _ in range(2):
        phone.page.clock.run_for(5000)
        phone.page.wait_for_timeout(300)
    assert rows.count() == 1
    phone.page.dispatch_event(".footnote", "pointerup")
    expect(rows).to_have_count(2)


def test_every_bot_and_portrait_has_a_face_and_a_bot_shows_its_level(first_page):
    shown = first_page.evaluate("""async () => {
      const { portrait } = await import("./app/board/portrait.js");
      const { catalogue } = await import("./app/lib/i18n.js");
      const face = (node) => node.querySelector(".avatar use")?.href.baseVal ?? node.textContent;
      const stars = (node) => node.querySelectorAll(".stars i").length;
      const bot = (character, level, how) => portrait({kind: "bot", character, level}, how);
      const person = (name, more) => portrait({kind: "person", name, ...more});
      const left = portrait({kind: "bot", name: "Petya", level: "casual", left: true});
      return {
        bots: catalogue.characters.map(({ id }) => face(bot(id, "casual"))),
        levels: catalogue.levels.map(({ name }) => stars(bot(0, name))),
        unrated: stars(bot(0, "master", {rated: false})),
        initials: ["маша", "🇺🇦 Olya", "ßa"].map((name) => face(person(name, {portrait: 99}))),
        left: [face(left), stars(left), left.querySelectorAll(".stand-in").length],
      };
    }""")
    assert shown == {
        "bots": [f"#art-bot-{number}-round" for number in range(13)],
        "levels": [1, 2, 3, 4, 5, 6],
        "unrated": 0,
        "initials": ["М", "🇺🇦", "S"],
        "left": ["P", 0, 1],
    }


def test_every_broken_link_ends_at_a_table_or_a_way_home(new_phone, server):
    phone = new_phone(locale="ru-RU")
    phone.tolerated = ("404",)
    table = server.client().open_table("nine")
    for end in ("/", ")."):
        phone.visit(table + end)
        expect(phone.page.locator(".lobby")).to_be_visible()
        assert phone.table == table
    phone.visit("?junk")
    expect(phone.key("play-podkidnoy")).to_be_visible()
    for path in (table[::-1], f"{table[:9]}/a/b"):
        phone.visit(path)
        expect(phone.page.locator("h1")).to_contain_text(
            re.compile("Тако(й страницы|го стола) нет")
        )
        phone.page.locator(".message-page .button").tap()
        expect(phone.key("play-podkidnoy")).to_be_visible()
