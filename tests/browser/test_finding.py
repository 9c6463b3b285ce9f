"""Finding strangers to play with, and being rid of them."""

from playwright.sync_api import expect

from koloda.cli import run

LATER = "() => { const now = Date.now; Date.now = () => now() + 16000; }"


def seeking(phone, key):
    """The id of the seek that a tap makes."""
    with phone.page.expect_response(
        lambda answer: answer.request.method == "POST" and "/seeks" in answer.url
    ) as made:
        phone.key(key).tap()
    return made.value.json()["id"]


def arrives(client, **asked):
    seek = client.http("POST", "api/seeks", json={"game": "podkidnoy", **asked}).json()
    while not seek["table"]:
        seek = client.http("GET", f"api/seeks/{seek['id']}").json()
    return seek["table"]


def test_a_quick_game_from_one_tap_to_a_rematch_and_a_new_opponent(server, new_phone, audit):
    phone, boris, clara = new_phone(delay=300), server.client(), server.client()
    phone.visit()
    phone.key("variant=perevodnoy").tap()
    seeking(phone, "quick-podkidnoy")
    expect(phone.page.locator(".seek-terms")).to_contain_text("Perevodnoy")
    expect(phone.key("seek-bot")).to_have_count(0)
    audit(phone)
    boris.join(arrives(boris, options={"transfer": True}, name="Boris"))
    boris.until(lambda state: state["deal"]["view"])
    phone.until(phone.caught_up)

    for leave in (phone.page.go_back, phone.key("home").tap):
        leave()
        expect(phone.page.locator("dialog")).to_contain_text("Leaving now counts as a loss.")
        phone.key("stay").tap()
    phone.page.locator(".seat:not(.near) .plate").tap()
    mute = phone.page.get_by_role("switch", name="Mute").first
    mute.tap()
    expect(mute).to_have_attribute("aria-checked", "true")
    audit(phone)
    phone.key("done").tap()
    boris.send("say", phrase="hello")
    boris.ask("give_up", deal=1)
    expect(phone.key("new-opponent")).to_be_visible()
    assert not [message for message in phone.heard if message["type"] == "said"]
    boris.ask("deal")
    expect(phone.page.locator("dialog.result")).to_contain_text("Boris offers a rematch")
    assert "host" not in phone.page.locator("dialog.result").inner_text()
    expect(phone.key("setup")).to_have_count(0)
    phone.deal_again()
    boris.until(lambda state: state["deal"]["number"] == 2 and state["deal"]["view"])
    boris.ask("leave")
    expect(phone.page.locator("dialog.result")).to_contain_text("Your opponent has left")

    seeking(phone, "new-opponent")
    table = arrives(clara, options={"transfer": True})
    phone.until(lambda: phone.state["table"]["id"] == table)
    clara.http("DELETE", f"api/tables/{table}")
    expect(phone.page.locator("dialog.seeking")).to_contain_text("did not come")
    phone.key("seek-cancel").tap()
    phone.key("open-tables").tap()
    phone.key("shunned").tap()
    expect(phone.page.locator(".shunned-person")).to_contain_text("Boris")
    mute.tap()
    expect(mute).to_have_attribute("aria-checked", "false")


def test_going_back_or_away_leaves_the_queue_and_a_bot_is_offered_as_one(server, phone):
    phone.visit()
    for leave in (phone.page.go_back, phone.page.reload):
        seek = seeking(phone, "quick-prostoy")
        own = server.client(phone.page.evaluate("JSON.parse(localStorage['koloda.token'])"))
        expect(phone.page.locator(".seek-terms")).to_contain_text("2")
        leave()
        # Asking keeps it alive, so only cancelling can end it.
        phone.until(lambda c=own, s=seek: c.http("GET", f"api/seeks/{s}").status_code == 404)
    seeking(phone, "quick-podkidnoy")
    phone.page.evaluate(LATER)
    expect(phone.key("seek-bot")).to_have_text("Play a bot")
    phone.key("seek-bot").tap()
    phone.until(lambda: phone.deal)
    assert phone.deal["rated"] and [s["level"] for s in phone.deal["seats"]] == [None, "casual"]


def test_a_stranger_finds_an_open_table_and_a_banned_host_is_told(server, new_phone, audit):
    host, guest = new_phone(), new_phone()
    table = host.host("nine", start=False, name="<b>Masha</b>")
    host.key("public").tap()
    expect(host.key("public")).to_have_attribute("aria-checked", "true")
    guest.visit()
    guest.key("open-tables").tap()
    expect(guest.key(f"open-{table}")).to_contain_text("<b>Masha</b>")
    audit(guest)
    guest.key(f"open-{table}").tap()
    expect(guest.page.locator(".lobby")).to_contain_text("Anyone on this server can find it")
    expect(guest.key("public")).to_have_count(0)

    host.tolerated = ("403",)
    assert run(["ban", host.state["table"]["seats"][0]["person"], "--db", str(server.db)]) == 0
    expect(host.page.locator(".message-page h1")).to_contain_text("has banned you")
    host.key("home").tap()
    expect(host.page.locator("koloda-home [role=alert]")).to_contain_text("has banned you")
