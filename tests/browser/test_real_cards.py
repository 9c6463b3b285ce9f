"""Follow a game that is played with real cards."""

from playwright.sync_api import expect


def test_a_hand_is_tapped_in_and_followed_with_advice_through_a_reload(phone, audit):
    def tap(*keys):
        for key in keys:
            phone.page.locator(f'[data-key="{key}"]').click()

    def cards(names):
        tap(*(f"card={card}" for card in names.split()))

    step = phone.page.locator(".step")
    phone.visit()
    tap("?real-cards")
    cards("7H 7C 9D KS 6S QD JS")
    tap("begin")
    expect(phone.page.locator(".toast")).to_contain_text("Who moves first?")
    tap("leader=1")
    assert phone.page.locator(".toast p").count() == 0
    tap("begin")
    expect(step).to_have_text("Tap each card as it is played.")
    cards("JS")
    expect(phone.page.locator(".toast")).to_contain_text("is still in the pack")
    cards("8D")
    expect(step).to_contain_text("your chances")
    cards("9D")
    tap("do=1 pass")
    expect(step).to_have_text("Tap the card that you drew.")
    cards("AC")
    expect(step).to_contain_text("your chances")
    audit(phone)
    phone.page.reload()
    expect(phone.page.locator(".key.own")).to_have_count(6)
    tap("undo")
    expect(phone.page.locator(".key.own")).to_have_count(5)
    tap("menu", "review")
    expect(phone.page.locator(".accuracies")).to_contain_text("cards not seen")
