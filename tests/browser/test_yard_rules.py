"""Jokers, showing, named sets of rules and the offer of another level, on the page."""

from playwright.sync_api import expect

import koloda
from browser.staged import Stage, state_of


def test_jokers_are_written_spoken_and_sorted_and_a_name_is_left_alone(first_page):
    said = first_page.evaluate(
        """async () => {
          const {respell, noteNames, byRank, bySuit} = await import("./app/lib/cards.js");
          const {inWords} = await import("./app/lib/speech.js");
          const {sorted} = await import("./app/board/hand-order.js");
          const hand = ["RJ", "AH", "BJ", "6S", "7C"];
          const line = "Yaga leads BJ КДж";
          const before = [respell(line), inWords(line), inWords(respell(line)), respell("BJORN")];
          noteNames([{name: "BJ"}]);
          return [
            ...[...before, respell("BJ takes")].map((text) => text.replaceAll("\\uFE0E", "")),
            ...[byRank, bySuit].map((order) => sorted(hand, order, "S").join(" ")),
          ];
        }"""
    )
    assert said == [
        "Yaga leads Joker♣♠ Joker♦♥",
        *["Yaga leads black joker, red joker"] * 2,
        "BJORN",
        "BJ takes",
        *["7C AH 6S BJ RJ"] * 2,
    ]


def test_a_trump_that_can_be_shown_is_never_played_by_one_tap(phone):
    rules = {"transfer": True, "show_trump": True, "jokers": True}
    game = koloda.setup("podkidnoy", ["7S RJ", "7H 8C"], trump="S", leader=1, **rules)
    game.play("7H")
    assert game.legal_moves() == ["7S", "RJ", "take", "show"]
    Stage(phone).show(state_of(game))
    expect(phone.key("show")).to_contain_text("Show 7♠")
    expect(phone.card("RJ")).to_have_accessible_name("red joker, can be played")
    phone.card("7S").tap()
    expect(phone.page.locator(".actions .button")).to_have_text(["Beat", "Show"])
    assert [message for message in phone.said if message["type"] == "move"] == []


def test_a_named_set_is_played_and_three_losses_offer_easier_bots(phone, audit):
    phone.visit()
    phone.key("variant=more").tap()
    phone.key("switches").tap()
    expect(phone.key("show_trump")).to_have_count(0)
    phone.key("rules=teams").tap()  # its four seats last only as long as it does
    phone.key("rules=showing").tap()
    expect(phone.key("show_trump")).to_be_checked()
    audit(phone)
    phone.key("rules-chosen").tap()
    expect(phone.page.locator("#usual-podkidnoy")).to_have_text("With showing · 1 on 1")
    phone.key("play-podkidnoy").tap()
    for number in (1, 2, 3):
        if number > 1:
            phone.deal_again()
        phone.until(lambda number=number: phone.deal.get("number") == number and phone.view)
        phone.wait_for_turn()
        phone.choose("give-up", "sure")
        expect(phone.page.locator("dialog.result")).to_be_visible()
    assert phone.view["options"]["show_trump"]
    phone.key("try-level").tap()
    phone.until(lambda: phone.deal["number"] == 4)
    assert phone.deal["seats"][1]["level"] == "novice"
