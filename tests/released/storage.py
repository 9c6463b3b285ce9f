"""What a release's page keeps in a browser."""

from contextlib import contextmanager, nullcontext

from browser.chromium import find_chromium, launch
from browser.phone import CALM, Phone
from playwright.sync_api import sync_playwright

from .conversations import server_for_conversations, warm_up


@contextmanager
def chromium():
    """None if there is none."""
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        with launch(playwright, path) if path else nullcontext() as browser:
            yield browser


def kept(folder):
    """Use the page so that it keeps something under every key."""
    with chromium() as browser, server_for_conversations(folder) as server:
        warm_up(server)
        phone = Phone(browser, server.url)
        phone.visit()
        for key in ("settings", "indices=latin", "colours", "sounds", "lang=ru", "close"):
            phone.key(key).click()
        phone.key("host-podkidnoy").click()
        phone.key("name").fill("Маша")
        phone.key("name-go").click()
        phone.until(lambda: phone.state["table"]["seats"][0]["name"] == "Маша")
        token = phone.page.evaluate("JSON.parse(localStorage['koloda.token'])")
        client = server.client(token)
        client.join(table := phone.table)
        client.ask("setup", players=3, options={"cards": 24, "transfer": True})
        for seat in (1, 2):
            client.ask("seat", seat=seat, bot="novice")
        client.close()
        phone.until(
            lambda: phone.state["table"]["seats"][-1]["level"] and phone.state["version"] > 4
        )
        phone.deal_again()
        phone.tap_until(lambda: phone.view and phone.view["round"] >= 2)
        phone.wait_for_turn()
        assert phone.contributed
        deal = phone.deal["id"]
        client.join()
        client.ask("give_up", deal=1)

        phone.visit(f"?replay={deal}")
        phone.key("onward").click()
        phone.key("level=novice").click()
        for number, wrong_first in ((1, False), (2, True)):
            _solve(phone, client, number, wrong_first)
        assert phone.problems == []
        return {"table": table, "storage": phone.page.evaluate("({...localStorage})")}


def _solve(phone, client, number, helped):
    def frames(query):
        return client.http("GET", f"api/puzzles/{number}?{query}").json()["frames"]

    given, whole = len(frames("")), frames("solution=1")
    phone.visit(f"?puzzle={number}")
    if helped:
        phone.key("solution").click()
        phone.page.locator(".card.better").wait_for()
        phone.key("restart").click()
    for at, frame in enumerate(whole[given:], given - 1):
        event = frame["events"][0]
        move = event["cards"][0] if event["cards"] else event["kind"]
        board = phone.page.locator(f'{CALM}[data-yours][data-move="1.{at}"]')
        if event["seat"] == 0 and (move != "pass" or _has_a_choice(whole[at]["view"])):
            board.wait_for()
            target = phone.key(move) if move in ("take", "pass") else phone.card(move)
            target.click(position={"x": 8, "y": 12})
    phone.until(
        lambda: f'"{number}"' in phone.page.evaluate("localStorage['koloda.puzzles'] ?? ''")
    )


def _has_a_choice(view):
    ranks = {
        card[:-1]
        for pair in view["table"]["pairs"]
        for card in (pair["attack"], pair["cover"])
        if card
    }
    return view["counts"][1] and any(card[:-1] in ranks for card in view["hand"])
