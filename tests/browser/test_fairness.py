"""The page's own check of the deal, against an honest server and some that cheat."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

import koloda


def test_the_pages_sha256_agrees_with_pythons_at_every_padding(first_page):
    digests = first_page.evaluate(
        """async () => {
          const {sha256} = await import("./app/fair/sha256.js");
          const message = (length) => Uint8Array.from({length}, (_, at) => at * 7);
          return Array.from({length: 200}, (_, length) => [...sha256(message(length))]);
        }"""
    )
    messages = [bytes(at * 7 % 256 for at in range(length)) for length in range(200)]
    assert [bytes(d) for d in digests] == [hashlib.sha256(m).digest() for m in messages]


def test_the_pages_shuffle_agrees_with_the_engines(first_page):
    seeds = [0, 1, 2**256 - 1, int(hashlib.sha256(b"koloda").hexdigest(), 16)]
    deals = [(seed, cards) for seed in seeds for cards in (24, 32, 36, 52)]
    decks = first_page.evaluate(
        """async (deals) => {
          const {shuffler} = await import("./app/fair/shuffle.js");
          return deals.map(([seed, cards]) => shuffler(BigInt(seed), cards)());
        }""",
        [[str(seed), cards] for seed, cards in deals],
    )
    assert decks == [list(koloda.new("drunkard", seed=s, cards=n).deck) for s, n in deals]


VERIFY = """async (deals) => {
  const {verify} = await import("./app/fair/verify.js");
  const nothing = {early: false, bots: [], dealt: {}, drawn: {}};
  return deals.map(({game, players, proof, seen}) => {
    const {shuffle, redeal} = verify({...nothing, ...seen}, proof, {game, players});
    return [shuffle, redeal ?? null];
  });
}"""


def dealt(number, game, players, **options):
    """An honest deal as the page's check takes it, and the game."""
    secret = f"{number:064x}"
    seed = hashlib.sha256(bytes.fromhex(secret)).hexdigest()
    played = koloda.new(game, players, seed=int(seed, 16), **options)
    proof = {"secret": secret, "contributions": [""] * players, "seed": seed, "options": options}
    proof |= {"cards": played.options["cards"], "deck": played.deck}
    seen = {"redealt": played.events()[0].kind == "redeal"}
    return {"game": game, "players": players, "proof": proof, "seen": seen}


def test_the_page_follows_jokers_and_redeals_and_catches_one_that_was_not_due(first_page):
    rules = {"jokers": True, "redeal": True}
    deals = [dealt(number, "podkidnoy", 6 - number % 3, **rules) for number in range(300)]
    deals += [dealt(number, "drunkard", 2, jokers=True, cards=24) for number in range(60)]
    redealt = [number for number, deal in enumerate(deals) if deal["seen"]["redealt"]]
    assert len(redealt) >= 3
    assert any(deal["proof"]["deck"][-1] in ("BJ", "RJ") for deal in deals[300:])
    checks = first_page.evaluate(VERIFY, deals)
    assert checks == [[True, deal["seen"]["redealt"] or None] for deal in deals]

    due, usual = deals[redealt[0]], next(deal for deal in deals if not deal["seen"]["redealt"])
    first = dealt(redealt[0], "podkidnoy", due["players"], jokers=True)["proof"]
    cheats = [
        due | {"proof": due["proof"] | {"deck": first["deck"]}},  # it was not thrown in
        due | {"seen": {"redealt": False}},  # nobody was told
        usual | {"seen": {"redealt": True}},
        due | {"seen": {"options": {"jokers": True}, "redealt": True}},  # not this table's rule
    ]
    caught = [[False, True], [True, False], [True, False], [False, False]]
    assert first_page.evaluate(VERIFY, cheats) == caught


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

        far = route.connect_to_server()
        far.on_message(forward)
        # The cheats are written for whole states.
        route.on_message(lambda frame: far.send(frame.replace('"diffs":true', '"diffs":false')))

    phone.page.route_web_socket("**/socket", tamper)
    phone.host("podkidnoy")
    give_up(phone)
    for _ in redeals_until_contributed(phone):  # a cheat can leave out only what came in time
        phone.deal_again()
        give_up(phone)

    expect(phone.page.locator(".fairness")).to_contain_text("This deal failed its check")
    expect(phone.page.locator(f'[data-check="{check} failed"]')).to_be_visible()


def redeals_until_contributed(phone):
    """The server waits two seconds for the page, and a busy machine may stall it for longer."""
    for _ in range(10):
        if phone.contributed:
            return
        yield
    raise AssertionError("the page never added to the shuffle")


def give_up(phone):
    phone.wait_for_turn()
    phone.choose("give-up", "sure")
    phone.until(lambda: phone.over)


def test_randomness_that_came_too_late_is_not_claimed_and_is_not_called_cheating(phone):
    late = []

    def hold_back(route):
        far = route.connect_to_server()
        route.on_message(
            lambda frame: late.append((far, frame)) if '"entropy"' in frame else far.send(frame)
        )

    phone.page.route_web_socket("**/socket", hold_back)
    phone.host("podkidnoy")
    phone.until(lambda: phone.view and late)
    far, frame = late[0]
    far.send(frame)
    phone.until(lambda: any(message.get("code") == "outdated" for message in phone.heard))
    give_up(phone)

    expect(phone.page.locator(".fairness")).to_have_attribute("data-verdict", "partial")
    checks = ["promise passed", "share unseen", "shuffle passed", "cards passed"]
    assert phone.data("[data-check]", "check") == checks


# A tab learns of another's writes a moment late. This one learns of none until it has written.
LAGGING_STORAGE = """const {getItem, setItem} = Storage.prototype;
let stale;
window.lag = () => { stale = getItem.call(localStorage, "koloda.deals") ?? "[]"; };
Storage.prototype.getItem = function (key) {
  return key === "koloda.deals" && stale !== undefined ? stale : getItem.call(this, key);
};
Storage.prototype.setItem = function (key, value) {
  if (key === "koloda.deals") stale = undefined;
  setItem.call(this, key, value);
};"""


def test_two_tabs_at_one_table_both_find_the_browsers_randomness_in_the_shuffle(phone):
    held, holding = [], False

    def one_step_behind(route):
        route.connect_to_server().on_message(
            lambda frame: held.append((route, frame)) if holding else route.send(frame)
        )

    table = phone.host("podkidnoy", start=False)
    tab = phone.context.new_page()
    tab.add_init_script(LAGGING_STORAGE)
    tab.route_web_socket("**/socket", one_step_behind)
    tab.goto(f"{phone.url}/{table}")
    expect(tab.locator("[data-key=deal]")).to_be_visible()

    for _ in redeals_until_contributed(phone):
        tab.evaluate("lag()")
        holding = True
        phone.deal_again()
        phone.until(lambda: phone.view)
        while held:
            route, frame = held.pop(0)
            route.send(frame)
        holding = False
        give_up(phone)

    for page in (phone.page, tab):
        expect(page.locator(".fairness")).to_be_visible()
        assert page.locator(".fairness").get_attribute("data-verdict") == "fair"
    phone.page.reload()
    expect(phone.page.locator(".fairness")).to_contain_text("The deal was fair")
