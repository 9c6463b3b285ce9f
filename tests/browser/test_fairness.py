"""The page's own check of the deal, against an honest server and some that cheat."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

import koloda


def test_the_pages_sha256_agrees_with_pythons_at_every_padding(phone):
    phone.visit()
    digests = phone.page.evaluate(
        """async () => {
          const {sha256} = await import("./fair/sha256.js");
          const message = (length) => Uint8Array.from({length}, (_, at) => at * 7);
          return Array.from({length: 200}, (_, length) => [...sha256(message(length))]);
        }"""
    )
    messages = [bytes(at * 7 % 256 for at in range(length)) for length in range(200)]
    assert [bytes(d) for d in digests] == [hashlib.sha256(m).digest() for m in messages]


def test_the_pages_shuffle_agrees_with_the_engines(phone):
    seeds = [0, 1, 2**256 - 1, int(hashlib.sha256(b"koloda").hexdigest(), 16)]
    deals = [(seed, cards) for seed in seeds for cards in (24, 32, 36, 52)]
    phone.visit()
    decks = phone.page.evaluate(
        """async (deals) => {
          const {deckFrom} = await import("./fair/shuffle.js");
          return deals.map(([seed, cards]) => deckFrom(BigInt(seed), cards));
        }""",
        [[str(seed), cards] for seed, cards in deals],
    )
    assert decks == [list(koloda.new("drunkard", seed=s, cards=n).deck) for s, n in deals]


def reshuffle(proof):
    """Make a forged proof agree with itself, as a careful cheat would."""
    secret = bytes.fromhex(proof["secret"])
    proof["commitment"] = hashlib.sha256(secret).hexdigest()
    proof["seed"] = hashlib.sha256(
        secret + bytes.fromhex("".join(proof["contributions"]))
    ).hexdigest()
    proof["deck"] = list(koloda.new("podkidnoy", seed=int(proof["seed"], 16)).deck)


def another_secret(deal):
    if deal["proof"]:
        deal["proof"]["secret"] = "ab" * 32
        reshuffle(deal["proof"])
        deal["commitment"] = deal["proof"]["commitment"]


def my_randomness_left_out(deal):
    if deal["proof"]:
        deal["proof"]["contributions"][0] = ""
        reshuffle(deal["proof"])


def randomness_from_a_bot(deal):
    if deal["proof"]:
        deal["proof"]["contributions"][1] = "cd" * 32
        reshuffle(deal["proof"])


def a_stacked_deck(deal):
    if deal["proof"]:
        deal["proof"]["deck"].reverse()


def another_card_dealt(deal):
    for event in deal["events"]:
        if event["kind"] == "deal" and event["seat"] == 0:
            dealt, trump = event["cards"][0], deal["view"]["table"]["trump_card"]
            for cards in (event["cards"], deal["view"]["hand"]):
                cards[:] = [trump if card == dealt else card for card in cards]


@pytest.mark.parametrize(
    ("cheat", "check"),
    [
        (another_secret, "promise"),
        (my_randomness_left_out, "share"),
        (randomness_from_a_bot, "share"),
        (a_stacked_deck, "shuffle"),
        (another_card_dealt, "cards"),
    ],
)
def test_a_tampered_deal_is_caught(phone, cheat, check):
    def tamper(route):
        def forward(frame):
            message = json.loads(frame)
            if message.get("deal"):
                cheat(message["deal"])
            route.send(json.dumps(message))

        route.connect_to_server().on_message(forward)

    phone.page.route_web_socket("**/socket", tamper)
    phone.host("podkidnoy")
    phone.wait_for_turn()
    phone.choose("give-up", "sure")

    expect(phone.page.locator(".fairness")).to_contain_text("This deal failed its check")
    expect(phone.page.locator(f'[data-check="{check} failed"]')).to_be_visible()
