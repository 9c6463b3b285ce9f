"""People at one table."""

import re

from playwright.sync_api import expect
from serving import LAN_ADDRESS, Server

from browser.chromium import HOME_NETWORK
from browser.phone import play_out

MARKUP = "<img src=x>Olya"


def test_three_browsers_play_a_game_at_one_table(new_phone):
    masha, petya, olya = phones = [new_phone() for _ in range(3)]
    masha.visit()
    masha.key("host-podkidnoy").tap()
    masha.key("name").fill("Masha")
    masha.key("name-go").tap()
    masha.key("rules=short").tap()
    petya.join(masha.table, "Petya")
    olya.join(masha.table, MARKUP)
    expect(masha.page.locator(".roster b")).to_have_text(["Masha", "Petya", MARKUP])
    expect(petya.page.locator(".facts").first).to_contain_text("24 cards")
    expect(petya.key("rules=short")).to_have_count(0)

    masha.key("deal").tap()
    for phone in phones:
        phone.until(phone.caught_up)
    assert len({card for phone in phones for card in phone.hand()}) == 18
    petya.key("talk").tap()
    petya.key("hello").tap()
    expect(olya.page.get_by_role("log")).to_contain_text("Petya: Hello")

    play_out(*phones)
    for phone in phones:
        expect(phone.page.locator(".score")).to_contain_text(MARKUP)
        phone.expect_fair()


def test_a_late_comer_watches_and_sits_down_for_the_next_deal(new_phone):
    masha, late = new_phone(), new_phone()
    table = masha.host("nine")
    masha.wait_for_turn()
    late.visit(table)
    late.until(late.caught_up)
    assert late.hand() == []
    assert late.on_table() == masha.on_table()

    late.key("sit").tap()
    late.key("name").fill("Petya")
    late.key("name-go").tap()
    expect(late.page.locator("dialog")).to_have_count(0)
    masha.choose("restart")
    late.until(lambda: len(late.hand()) >= 11)


def test_a_shared_phone_hides_each_hand_until_its_owner_asks(phone):
    phone.host("podkidnoy", start=False, players=2)
    phone.key("share-phone").tap()
    phone.key("guest").fill("Petya")
    phone.key("guest-go").tap()
    phone.key("deal").tap()

    hands = {}
    while len(hands) < 2:
        expect(phone.page.locator(".prompt")).to_contain_text("Pass the phone to")
        assert phone.hand() == []
        faces = phone.page.locator('.card:is([data-place="0"], [data-place="1"])[data-card=""]')
        expect(faces).to_have_count(sum(phone.view["counts"]))
        phone.page.get_by_role("button", name="Show cards").tap()
        phone.until(phone.hand)
        hands[phone.deal["seat"]] = set(phone.hand())
        while len(hands) < 2 and phone.view["move"] == 0:
            phone.page.locator(".card-buttons [data-live]").first.tap()
            phone.until(lambda: phone.view["move"] or phone.key("lay").count())
    assert not hands[0] & hands[1]


def test_whoever_cuts_the_fools_cards_gets_the_cap(new_phone):
    masha, petya = new_phone(), new_phone()
    petya.join(masha.host("prostoy", start=False), "Petya")
    masha.key("deal").tap()
    masha.until(masha.caught_up)
    masha.choose("give-up", "sure")

    petya.page.get_by_role("button", name="Cut").tap()
    expect(masha.page.get_by_role("row", name="Petya")).to_contain_text("fool's cap")


def test_a_bot_stands_in_for_someone_away_and_the_host_can_free_the_seat(new_phone):
    masha, petya = new_phone(), new_phone()
    # Strict, or the table may pass for Petya and take the offer away before it is tapped.
    petya.join(masha.host("nine", start=False, strict=True), "Petya")
    masha.key("deal").tap()
    petya.until(petya.caught_up)
    petya.page.goto("about:blank")
    masha.tap_until(lambda: masha.data("[data-key=stand-in]", "key"))
    masha.key("stand-in").tap()
    expect(masha.page.locator(".seat", has_text="Petya")).to_contain_text("a bot is standing in")

    masha.choose("setup", "seat-1", "free", "sure")
    expect(masha.page.locator(".roster b").nth(1)).to_have_text("Open seat")


def test_hosting_passes_on_when_the_host_leaves(new_phone):
    masha, petya = new_phone(), new_phone()
    petya.join(masha.host("nine", start=False), "Petya")
    masha.choose("leave", "sure")

    expect(masha.key("play-nine")).to_be_visible()
    expect(petya.key("game=akulina")).to_be_visible()


def test_no_link_is_shown_until_a_phone_could_open_it(new_phone, tmp_path):
    with Server(tmp_path, lazy=True) as server:
        phone = new_phone(server.url)
        table = phone.host("nine", start=False)
        expect(phone.key("open-network")).to_be_visible()
        expect(phone.key("link")).to_have_count(0)

        phone.key("open-network").tap()
        expect(phone.key("link")).to_have_value(re.compile(f"//{LAN_ADDRESS}:.*/{table}$"))
        qr = phone.page.get_by_role("img", name="QR code")
        phone.until(lambda: qr.evaluate("(image) => image.naturalWidth > 0"))
        phone.page.close()


def test_a_game_is_played_and_checked_over_plain_http_with_no_storage(server, new_phone):
    phone = new_phone(f"http://{HOME_NETWORK}:{server.port}")
    phone.context.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, name, {get() { throw new DOMException("denied"); }});"""
    )
    phone.visit()
    assert phone.page.evaluate("[isSecureContext, !!crypto.subtle]") == [False, False]
    phone.key("host-nine").tap()
    phone.key("copy").tap()
    expect(phone.page.get_by_role("alert")).to_have_text("The link is copied")
    phone.key("deal").tap()
    phone.wait_for_turn()
    hand = phone.hand()
    phone.page.reload()
    phone.until(lambda: phone.hand() == hand)

    play_out(phone)
    phone.expect_fair()


def test_the_host_sets_every_bots_level_at_once_and_plays_them(phone):
    phone.host("nine", start=False, players=3)
    for seat in (1, 2):
        phone.key(f"seat-{seat}").tap()
        phone.key(f"character={seat}").tap()
        phone.page.locator('dialog [data-key="level=novice"]').tap()
        phone.key("done").tap()
        expect(phone.page.locator("dialog")).to_have_count(0)
    phone.key("level=master").tap()
    expect(phone.page.locator(".roster small").filter(has_text="bot, master")).to_have_count(2)
    phone.key("deal").tap()
    play_out(phone)


def test_a_game_of_pure_chance_says_that_it_has_one_kind_of_bot(phone):
    phone.host("drunkard", start=False, players=2)
    phone.key("seat-1").tap()
    phone.key("character=0").tap()
    phone.key("done").tap()
    expect(phone.page.get_by_text("pure chance, so there is only one kind of bot")).to_be_visible()
    expect(phone.key("level=master")).to_have_count(0)
