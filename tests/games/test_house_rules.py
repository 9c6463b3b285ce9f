"""Showing, draws, redeals, spades and jokers."""

from collections import Counter
from functools import partial

import pytest
from playing import play

import koloda
from koloda.cards import deck_of
from koloda.engine.transport import pack_view, unpack_view
from koloda.games.podkidnoy.series import RULE
from koloda.lab.encoding import encoding, move_of, observe

position = partial(koloda.setup, "podkidnoy", trump="H", leader=0)
showing = partial(position, transfer=True, show_trump=True)


def refusal(game, move):
    with pytest.raises(koloda.IllegalMoveError) as refused:
        game.play(move)
    return str(refused.value)


def test_a_trump_that_is_shown_transfers_and_stays_in_the_hand_for_all_to_know():
    game = play(showing(["7C 9C", "7H 6D"], pack="8D AH"), "7C, show")
    assert (game.turn, game.hands[1]) == (0, ("6D", "7H"))
    assert game.view(0).known[1] == ("7H",)
    assert game.events()[-1].say("en", ["Anna", "Boris"], you=0) == (
        "Boris shows 7♥ and transfers to you"
    )


def test_showing_needs_only_as_many_cards_as_the_attack_has():
    game = play(showing(["7C 9C", "7H 6D"]), "7C")
    assert game.legal_moves() == ["7H", "take", "show"]


def test_a_trump_is_shown_once_in_a_bout_and_may_still_be_laid():
    game = play(showing(["7C 7D 9C 9D 9S", "7H 6D 6C 6S"]), "7C, show, transfer 7D")
    assert "only once" in refusal(game, "show")
    assert "transfer 7H" in game.legal_moves()


def test_a_joker_is_not_a_trump_to_show():
    game = play(showing(["RJ 9D 9S", "BJ 6D"], trump="C", jokers=True), "RJ")
    assert game.legal_moves() == ["take", "transfer BJ"]


def test_without_draws_the_last_defender_is_the_fool_and_comes_last():
    game = play(position(["7C", "9C"], draws=False), "7C, 9C")
    assert (game.result.losers, game.result.places) == ((1,), (1, 2))
    assert game.view(0).sample(1).result == koloda.load(game.record()).result == game.result


def test_without_draws_the_last_defender_of_a_team_deals_next():
    game = play(position(["", "", "7C", "9C"], leader=2, teams=True, draws=False), "7C, 9C")
    assert game.result.losers == (1, 3)
    assert RULE.count(game, game.result, "abcd", 0, None)["fool"] == "d"


def test_with_spades_only_a_trump_does_not_beat_a_spade():
    game = play(position(["7S 7C", "AH 8S BJ"], spades_only=True, jokers=True), "7S")
    assert game.legal_moves() == ["8S", "BJ", "take"]
    assert "a trump does not beat a spade" in refusal(game, "AH")


def test_a_joker_beats_its_own_colour_and_nothing_beats_it():
    game = play(position(["AH 6C", "BJ RJ"], jokers=True), "AH")
    assert game.legal_moves() == ["RJ", "take"]
    assert "only its own colour" in refusal(game, "BJ")
    game = play(position(["BJ 6C", "AH RJ"], jokers=True), "BJ")
    assert refusal(game, "AH") == refusal(game, "RJ") == "nothing beats a joker"


def test_jokers_at_the_bottom_leave_the_trump_to_the_last_card_with_a_suit():
    game = koloda.new("podkidnoy", deck=deck_of(36, jokers=True), jokers=True)
    assert game.view(0).table["trump_card"] == "AS"
    assert (game.options["cards"], game.view(0).table["pack"]) == (36, 26)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (lambda: position(["BJ", "7C"]), "needs the option jokers"),
        (lambda: koloda.new("drunkard", deck="RJ 2C 3C 4C"), "needs the option jokers"),
        (lambda: koloda.setup("nine", ["BJ", "9C", "8C"]), "played without them"),
        (lambda: koloda.new("podkidnoy", deck=deck_of(36), jokers=True), "BJ"),
        (lambda: position(["6C", "7C"], pack="8H RJ", jokers=True), "cannot be a joker"),
    ],
)
def test_jokers_out_of_place_are_refused(start, cause):
    with pytest.raises(koloda.KolodaError, match=cause):
        start()


def test_in_drunkard_a_joker_beats_a_six_that_has_met_an_ace():
    piles = ["6C 7C", "AC 8C", "RJ 9C"]
    game = play(koloda.setup("drunkard", piles, six_beats_ace=True, jokers=True), "flip flip flip")
    assert [*map(len, game.hands)] == [1, 1, 4]


def lopsided(game):
    return any(max(Counter(c.suit for c in hand).values()) >= 5 for hand in game.hands)


def test_a_redeal_replaces_just_the_lopsided_deals_and_shows_nobody_their_cards():
    again = 0
    for seed in range(300):
        first, game = (koloda.new("durak", 6, seed=seed, redeal=on) for on in (False, True))
        told = [event for event in game.view(0).events() if event.kind == "redeal"]
        assert not lopsided(game)
        assert lopsided(first) == bool(told) == (game.deck != first.deck)
        if told:
            again += 1
            assert told[0].cards == ()
            assert koloda.load(game.record()).events() == game.events()
            assert koloda.new("durak", 6, deck=first.deck, redeal=True).hands == first.hands
    assert again > 5


def test_a_redeal_shuffles_a_rising_deck_with_the_next_rolls():
    def rolls(seed):  # as docs/records.md gives them
        a, b, c, counter = (seed >> shift & 2**64 - 1 for shift in (0, 64, 128, 192))
        while True:
            yield (result := a + b + counter & 2**64 - 1)
            rotated = (c << 24 | c >> 40) + result
            a, b, c, counter = b ^ b >> 11, c * 9 & 2**64 - 1, rotated & 2**64 - 1, counter + 1

    seed = next(seed for seed in range(300) if lopsided(koloda.new("durak", 6, seed=seed)))
    dice = rolls(seed)
    for _ in range(20 + 35):  # the warm-up, and the shuffle that was thrown in
        next(dice)
    deck = list(deck_of(36))
    for place in range(35, 0, -1):
        other = next(dice) * (place + 1) >> 64
        deck[place], deck[other] = deck[other], deck[place]
    assert koloda.new("durak", 6, seed=seed, redeal=True).deck == tuple(deck)


def test_only_jokers_and_showing_widen_an_encoding():
    usual = encoding("durak")
    assert encoding("durak", spades_only=True, draws=False, redeal=True, cards=52) is usual
    assert encoding("durak", show_trump=True).actions == (*usual.actions, "show")
    assert encoding("durak", jokers=True).actions[51:55] == ("AS", "BJ", "RJ", "take")
    view = play(showing(["AH 6C 7C", "RJ 6D"], jokers=True), "AH").view(1)
    numbers, mask = observe(view)
    assert [move_of(view, action) for action in mask.nonzero()[0]] == ["RJ", "take"]
    hand = encoding("durak", jokers=True, show_trump=True).fields["hand"]
    assert numbers[hand].nonzero()[0].tolist() == [17, 53]


def test_a_packed_view_without_the_new_rules_keeps_its_released_shape():
    view = koloda.new("durak", seed=1).view(0)
    packed = pack_view(view)
    assert (len(packed["sight"]["attack"]), len(packed["options"])) == (26, 7)
    for later in ("jokers", "draws", "has_shown"):
        del packed["sight"][later]
    assert unpack_view(view.rules, packed) == view
