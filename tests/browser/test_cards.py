"""Handling the cards: tapping, dragging, choosing, and seeing them move."""

import pytest
from playwright.sync_api import expect

import koloda
from browser.positions import can_beat, reach, unbeaten

RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
WATCH_FLIGHTS = """
window.flown = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  if (this.matches(".card") && frames.transform) flown.push({...this.dataset, ...timing});
  return animate.call(this, frames, timing);
};"""


def test_playable_cards_stand_out_and_a_refused_card_says_why(server, phone):
    def mixed(deal):
        return can_beat(deal) and len(unbeaten(deal)[0]["covers"]) < len(deal["view"]["hand"])

    _, deal = reach(server, phone, "podkidnoy", mixed)
    (pair,), trump = unbeaten(deal), deal["view"]["table"]["trump"]
    hand = phone.hand()
    order = [(card[-1] == trump, RANKS.index(card[:-1])) for card in hand]
    assert order == sorted(order)
    assert set(phone.data(".card.playable", "card")) == set(pair["covers"])

    weak = next(card for card in hand if card not in pair["covers"])
    phone.card(weak).tap()
    expect(phone.page.get_by_role("alert")).to_contain_text("does not beat")
    assert phone.hand() == hand


def test_a_card_dragged_onto_a_later_attack_waits_and_then_beats_it(server, phone):
    def both(deal):
        pairs = unbeaten(deal)
        return len(pairs) == 2 and len(pairs[0]["covers"]) > 1 and pairs[1]["covers"]

    _, deal = reach(server, phone, "podkidnoy", both)
    first, second = unbeaten(deal)
    late = second["covers"][0]
    early = next(card for card in first["covers"] if card != late)

    phone.drag(late, onto=second["attack"])
    expect(phone.page.locator(f'.card.waiting[data-card="{late}"]')).to_be_visible()
    assert phone.deal["waiting"] == [{"move": late, "on": second["attack"]}]

    phone.wait_for_turn()
    phone.drag(early, onto=first["attack"])
    phone.until(lambda: phone.view["move"] >= deal["view"]["move"] + 2)
    events = [event for m in phone.heard if m.get("deal") for event in m["deal"]["events"]]
    beats = [(event["on"], *event["cards"]) for event in events if event["kind"] == "beat"]
    assert beats[-2:] == [(first["attack"], early), (second["attack"], late)]


def test_a_trump_that_could_beat_or_transfer_lets_the_player_choose(server, phone):
    def either(deal):
        legal = deal["view"]["legal_moves"]
        return [card for card in legal if f"transfer {card}" in legal]

    _, deal = reach(server, phone, "podkidnoy", either, options={"transfer": True})
    (card,) = either(deal)
    phone.card(card).tap()
    expect(phone.page.locator(".actions .button")).to_have_text(["Beat", "Transfer"])
    assert phone.moves_sent() == []

    phone.key(f"transfer {card}").tap()
    phone.until(lambda: phone.view["table"]["defender"] != phone.view["seat"])
    assert phone.moves_sent() == [[f"transfer {card}"]]


def test_two_of_a_rank_are_led_together(server, phone):
    def twins(deal):
        picks = deal["picks"].items() if deal["view"]["phase"] == "lead" else ()
        return next(([card, pick["more"][0]] for card, pick in picks if pick["more"]), None)

    _, deal = reach(server, phone, "podkidnoy", twins)
    for card in twins(deal):
        phone.card(card).tap()
    phone.page.get_by_role("button", name="Lead (2)").tap()

    phone.until(lambda: phone.on_table() == set(twins(deal)))
    assert phone.moves_sent() == [twins(deal)]


def test_a_lead_in_prostoy_cannot_be_played_until_it_is_whole(server, phone):
    def pair_and_one(deal):
        view = deal["view"]
        if view["phase"] != "lead" or min(view["counts"]) < 3:
            return None
        hand = view["hand"]
        pairs = [[a, b] for a in hand for b in hand if a != b and a[:-1] == b[:-1]]
        return pairs and [*pairs[0], next(card for card in hand if card not in pairs[0])]

    _, deal = reach(server, phone, "prostoy", pair_and_one)
    cards = pair_and_one(deal)
    for card in cards[:2]:
        phone.card(card).tap()
    phone.until(lambda: any(message["type"] == "preview" for message in phone.heard))
    expect(phone.key("lay")).to_be_disabled()
    phone.card(cards[2]).tap()
    phone.key("lay").tap()

    phone.until(lambda: phone.view["phase"] == "defend")
    assert phone.moves_sent() == [[*cards, "done"]]


def watch_a_round(phone, game):
    """Gives the events of a deal's first round, and the cards that flew meanwhile."""
    phone.context.add_init_script(WATCH_FLIGHTS)
    phone.host(game, pace="fast")
    phone.tap_until(lambda: phone.over or (phone.moves_sent() and phone.view["round"]))
    phone.wait_for_turn()
    events = [event for m in phone.heard if m.get("deal") for event in m["deal"]["events"]]
    return events, phone.page.evaluate("flown")


@pytest.mark.parametrize("game", koloda.GAMES)
def test_every_card_that_moves_is_seen_to_fly(new_phone, game):
    events, flights = watch_a_round(new_phone(reduced_motion="no-preference"), game)

    flown = {(flight["card"], flight["place"]) for flight in flights}
    moved = [event for event in events if event["target"] is not None]
    assert len(moved) > 2
    for event in moved:
        place = str(event["target"])
        assert place in {there for _, there in flown}
        if place == "table" or (place == "0" and game != "drunkard"):
            assert {(card, place) for card in event["cards"]} <= flown


def test_no_card_flies_when_motion_is_reduced(new_phone):
    events, flights = watch_a_round(new_phone(reduced_motion="reduce"), "nine")
    assert events and flights == []


def test_settings_change_the_letters_the_colours_and_the_language(phone):
    phone.host("nine")
    phone.wait_for_turn()
    phone.choose("preferences", "indices=cyrillic", "colours", "lang=ru", "close")
    phone.page.reload()

    expect(phone.page.locator(".prompt")).to_have_text("Ваш ход")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text(
        koloda.rules("nine").title("ru")
    )
    root = phone.page.locator("html")
    for name, value in [("lang", "ru"), ("data-indices", "cyrillic"), ("data-colours", "four")]:
        expect(root).to_have_attribute(name, value)
