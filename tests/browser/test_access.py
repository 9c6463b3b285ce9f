"""Play without a pointer or without sight."""

import pytest
from playwright.sync_api import expect

import koloda
from browser.positions import can_beat, reach, unbeaten

FOCUS = "document.activeElement.dataset.button ?? document.activeElement.dataset.key ?? ''"


def tab_to(phone, key):
    for _ in range(40):
        if phone.page.evaluate(FOCUS) == key:
            return
        phone.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {key}")


def test_a_whole_game_is_played_with_the_keyboard_and_focus_is_never_lost(new_phone):
    phone = new_phone(size=(1024, 640), has_touch=False)
    phone.visit()
    expect(phone.key("play-podkidnoy")).to_be_visible()
    tab_to(phone, "play-podkidnoy")
    phone.page.keyboard.press("Enter")
    for _ in range(1000):
        phone.wait_for_turn()
        if phone.over:
            break
        assert phone.page.evaluate("document.activeElement.closest('koloda-board') !== null")
        phone.page.keyboard.press("Enter")

    expect(phone.page.locator("dialog.result")).to_be_visible()
    tab_to(phone, "deal")
    phone.page.keyboard.press("Enter")
    phone.until(lambda: phone.deal["number"] == 2)


def test_arrows_walk_the_hand_and_a_screen_reader_is_told_the_table(server, phone):
    _, deal = reach(server, phone, "podkidnoy", can_beat)
    hand, (pair,) = phone.hand(), unbeaten(deal)
    card = pair["covers"][-1]
    expect(phone.page.locator(".tools *, [data-key=hint]")).to_have_count(0)  # among people
    expect(phone.page.get_by_role("listitem").filter(has_text="unbeaten")).to_have_count(1)
    expect(phone.page.get_by_role("button", name="can be played")).to_have_count(
        len(pair["covers"])
    )

    phone.page.keyboard.press("Home")
    for _ in range(hand.index(card)):
        phone.page.keyboard.press("ArrowRight")
    expect(phone.card(card)).to_be_focused()
    expect(phone.page.locator(".card.focused")).to_have_attribute("data-card", card)
    name = phone.card(card).get_attribute("aria-label").split(",")[0]
    phone.page.keyboard.press("Space")
    expect(phone.page.get_by_role("log")).to_contain_text(f"with {name}")


def test_focus_goes_to_the_targets_when_a_card_could_beat_either_of_two(server, phone):
    def either(deal):
        pairs = unbeaten(deal)
        return len(pairs) == 2 and set(pairs[0]["covers"]) & set(pairs[1]["covers"])

    _, deal = reach(server, phone, "podkidnoy", either)
    card = min(either(deal))
    phone.card(card).press("Enter")
    phone.page.keyboard.press("ArrowRight")
    phone.page.keyboard.press("Enter")

    phone.until(lambda: phone.deal["waiting"])
    assert phone.deal["waiting"] == [{"move": card, "on": unbeaten(deal)[1]["attack"]}]


@pytest.mark.parametrize("game", koloda.GAMES)
def test_axe_finds_nothing_at_any_table(phone, audit, game):
    phone.host(game)
    phone.wait_for_turn()
    audit(phone)


def test_axe_finds_nothing_on_the_first_page_or_in_the_lobby(new_phone, audit):
    host, guest = new_phone(art=True), new_phone(size=(1280, 800), locale="ru-RU")
    table = host.host("podkidnoy", start=False)
    expect(host.key("open-network")).to_be_visible()
    audit(host)
    for key in ("seat-1", "share-phone"):
        host.key(key).tap()
        audit(host)
        host.key("close").tap()
    guest.visit(table)
    expect(guest.key("name")).to_be_visible()
    audit(guest)
    host.key("home").tap()
    expect(host.page.locator(".my-tables")).to_be_visible()
    audit(host)


def test_axe_finds_nothing_in_any_sheet(new_phone, audit):
    phone = new_phone(size=(1280, 800), art=True)
    phone.host("prostoy")
    phone.wait_for_turn()
    audit(phone)
    phone.key("talk").tap()
    audit(phone)
    for keys in [(), ("rules",), ("setup",), ("score",), ("log",), ("preferences",), ("give-up",)]:
        phone.key("close").tap()
        phone.choose(*keys)
        audit(phone)
    phone.key("sure").tap()
    phone.page.locator(".fairness summary").tap()
    audit(phone)
