"""A game with real cards, entered as the page enters it."""

import random

import pytest
from playing import random_move

import koloda
from koloda.study import real_cards
from koloda.table.protocol import codec

KITCHEN = {
    "game": "durak",
    "hand": ["7H", "7C", "9D", "KS", "6S", "QD"],
    "trump": "JS",
    "leader": 0,
}


def ask(sitting, lang="en"):
    return real_cards.answer(real_cards.read(codec.encode(sitting)), lang)


def enter(sitting, *moves):
    for seat, move in moves:
        (choice,) = [c for c in ask(sitting)["choices"] if (c["seat"], c["move"]) == (seat, move)]
        sitting = sitting | {"entries": [*sitting.get("entries", ()), choice]}
    return sitting


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("durak", {"players": 6, "transfer": True, "jokers": False}),
        ("prostoy", {"players": 2}),
        ("nine", {"players": 5}),
    ],
)
def test_each_move_of_a_real_game_is_offered_and_leads_to_the_same_view(name, table):
    real, chance = koloda.new(name, seed=3, dealer=0, **table), random.Random(3)
    shown = [event.cards[0] for event in real.events() if event.kind == "show"]
    sitting = {
        "game": name,
        "players": real.players,
        "options": {key: value for key, value in table.items() if key != "players"},
        "dealer": 0,
        "hand": real.hands[0],
        "trump": real.deck[-1],
        "leader": real.turn,
        "shown": shown[0] if shown else None,
    }
    for _ in range(16):
        random_move(real, chance)
        sitting = enter(sitting, real.moves[-1])
        if drawing := ask(sitting)["drawing"]:
            drawn = [card for card in real.hands[0] if card in drawing["cards"]]
            assert len(drawn) == drawing["count"]
            sitting["entries"] += [{"steps": [[0, f"draw {card}"]]} for card in drawn]
    assert koloda.load(ask(sitting)["record"]).view(0) == real.view(0)


def test_covers_may_be_entered_in_any_order():
    sitting = enter(KITCHEN, (0, "7H"), (0, "7C"), (1, "9C"), (1, "8H"))
    pairs = ask(sitting)["frame"]["view"]["table"]["pairs"]
    assert {pair["attack"]: pair["cover"] for pair in pairs} == {"7H": "8H", "7C": "9C"}


def test_every_other_card_has_its_reason():
    refusals = ask(enter(KITCHEN, (0, "7H")))["refusals"]
    assert [refusals[card] for card in ("6H", "JS", "7H")] == [
        "6♥ does not beat 7♥",
        "J♠ is still in the pack",
        "7♥ is on the table",
    ]
    assert "9♦" in refusals["9D"] and "8H" not in refusals and "7C" not in refusals


def test_one_tap_ends_a_bout_of_many():
    sitting = enter(KITCHEN | {"players": 4}, (0, "7H"), (1, "8H"), (None, "pass"))
    assert ask(sitting)["drawing"]["count"] == 1


def test_the_server_answers_and_refuses(server):
    def post(**changes):
        return server.client().http("POST", "api/real-cards", json=KITCHEN | changes)

    assert post(hand=None).json()["size"] == 6
    assert post().json()["frame"]["headline"] == "Your lead"
    for changes in (
        {"game": "war"},
        {"hand": ["7H"]},
        {"trump": "7H"},
        {"trump": None},
        {"leader": None},
        {"shown": "7S"},
        {"options": {"seed": 1}},
        {"entries": [{"steps": [[9, "7H"]]}]},
        {"entries": [{"steps": [[0, "8H"]]}]},
        {"entries": [{"steps": [[0, "draw 8H"]]}]},
        {"entries": [7]},
    ):
        assert post(**changes).status_code in (400, 409, 422), changes


def test_a_first_move_that_the_rules_give_to_another_is_refused_with_the_rule():
    hand = [rank + suit for rank in "6789" for suit in "CDH"]
    with pytest.raises(koloda.KolodaError, match="whoever holds 9♣"):
        ask({"game": "nine", "hand": hand, "leader": 1})
