"""The page honours all that a release's page kept in the browser."""

import json
import os

import pytest
from browser.phone import Phone
from playwright.sync_api import expect

from released.conversations import TooSlow, patiently
from released.pins import every_release, load
from released.storage import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        if running is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium")
        yield running


def dealt_again(server, kept):
    """A table with the deal that the page witnessed, and its player's client."""
    client, (seen,) = server.client(kept["token"]), kept["deals"]
    client.contributed[seen["commitment"]] = seen["value"]
    table = client.open_table("podkidnoy", start=True, **kept["usual.podkidnoy"])
    client.join(table)
    if client.ask("entropy", commitment=seen["commitment"], value=seen["value"])["type"] != "ack":
        raise TooSlow
    client.until(lambda state: state["deal"]["asked"])
    return client


def phone_with(browser, server, store, items):
    phone = Phone(browser, server.url)
    fill = f"if (location.host && !{store}.length) Object.assign({store}, {json.dumps(items)})"
    phone.context.add_init_script(fill)
    return phone


@every_release
def test_the_seat_the_settings_and_the_progress_are_kept(release, browser, server):
    old = load(release, "storage")
    kept = {key.removeprefix("koloda."): json.loads(text) for key, text in old["storage"].items()}
    client = patiently(lambda: dealt_again(server, kept))
    items = {key: text.replace(old["table"], client.table) for key, text in old["storage"].items()}
    phone = phone_with(browser, server, "localStorage", items)

    phone.visit(client.table)
    phone.wait_for_turn()
    assert (phone.deal["yours"], phone.said[0]["lang"]) == ([0], "ru")
    client.ask("give_up", deal=1)
    expect(phone.page.locator(".fairness")).to_have_attribute("data-verdict", "fair")

    phone.visit(f"?replay={client.deal['id']}")
    phone.key("onward").click()
    assert phone.key(f"level={kept['onward']}").get_attribute("aria-pressed") == "true"

    phone.visit("?puzzles")
    phone.key("today").wait_for()
    labels = phone.page.locator(".numbers [aria-label]").evaluate_all(
        "(links) => links.map((link) => link.ariaLabel)"
    )
    assert sorted(labels) == ["1: решена с первой попытки", "2: решена"]

    phone.visit()
    phone.key("settings").click()
    assert phone.key("indices=latin").get_attribute("aria-pressed") == "true"
    assert phone.key("colours").get_attribute("aria-checked") == "true"
    assert phone.key("sounds").get_attribute("aria-checked") == "false"
    phone.key("close").click()
    phone.key("play-podkidnoy").click()
    phone.until(lambda: phone.state["table"]["id"] != client.table)
    table = phone.state["table"]
    assert [seat["level"] or seat["name"] for seat in table["seats"]] == ["Маша", *["novice"] * 2]
    assert table["options"] == table["options"] | kept["usual.podkidnoy"]["options"]
    assert phone.problems == []
    phone.context.close()


@every_release
def test_a_seat_that_was_kept_in_the_tab_is_kept(release, browser, server):
    """That is where it goes when the browser refuses the lasting storage."""
    items = load(release, "storage")["storage"]
    table = server.client(json.loads(items["koloda.token"])).open_table("podkidnoy")
    phone = phone_with(browser, server, "sessionStorage", items)
    phone.visit(table)
    phone.until(lambda: phone.state)
    assert (phone.state["you"]["seats"], phone.said[0]["lang"]) == ([0], "ru")
    phone.context.close()
