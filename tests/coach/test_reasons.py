"""Every reason is checked against the real cards, hidden ones included, and the whole advice."""

import random
import re
from collections import Counter
from functools import cached_property
from types import SimpleNamespace

import pytest
from playing import play

import koloda
from koloda.coach import hints, judging, reviewing
from koloda.coach.reasons import impersonal, reason_for, reasons_for
from koloda.locales import LANGUAGES, catalogue

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "Joker"]
COLOURS = {"BJ": ("C", "S"), "RJ": ("D", "H")}
HOUSE_RULES = {"transfer": True, "show_trump": True, "jokers": True, "spades_only": True}
TABLES = [
    ("podkidnoy", {}),
    ("podkidnoy", {"players": 3, "transfer": True}),
    ("podkidnoy", {"players": 4, "teams": True, "transfer": True, "throw_in": "neighbours"}),
    ("podkidnoy", HOUSE_RULES | {"cards": 24, "draws": False}),
    ("podkidnoy", HOUSE_RULES | {"players": 3}),
    ("prostoy", {}),
    ("prostoy", {"players": 3, "takes": "unbeaten"}),
    ("nine", {}),
    ("nine", {"players": 5, "cards": 52}),
]
SECOND_PERSON = re.compile(r"\b(your?|вы|вас|вам|ваш\w*|\w+[еи]те)\b", re.I)


def height(card):
    return RANKS.index(card.rank)


class Truth:
    """What each reason claims, in terms of the whole game and not of the kernels' masks."""

    def __init__(self, game, seat, advice):
        self.game, self.seat, self.advice, self.move = game, seat, advice, advice[0]
        self.view = view = game.view(seat)
        self.table, self.hand = view.table, view.hand
        self.trump = self.table.get("trump")
        self.cards = [move.card for move in view.legal_moves() if move.word == "lay"]
        pairs = self.table.get("pairs", [])
        self.laid = [koloda.Card(p[side]) for p in pairs for side in ("attack", "cover") if p[side]]
        self.unbeaten = [p["attack"] for p in pairs if not (p["cover"] or p["given_up"])]

    @cached_property
    def after(self):
        after = self.game.copy()
        after.play(self.move, self.seat)
        return after

    @property
    def lead(self):
        """In Prostoy, once the advice is followed to its end."""
        return self.laid + [move.card for move in self.advice if move.card]

    def is_plain(self, card):
        return card.suit not in (self.trump, "")

    def beats(self, card, attack):
        if card in COLOURS or attack in COLOURS:
            return attack.suit in COLOURS.get(card, ())
        if card.suit == attack.suit:
            return height(card) > height(attack)
        safe = attack.suit == "S" and self.game.options.get("spades_only")
        return card.suit == self.trump and not safe

    def price(self, card):
        return card in COLOURS, card.suit == self.trump, height(card)

    def covers(self, seat, attack):
        return [card for card in self.game.hands[seat] if self.beats(card, attack)]

    def theirs(self, attack):
        """A card that the defender can swap for is as good as held."""
        defender = self.table["defender"]
        swaps = "swap" in self.game.view(defender).legal_moves()
        face_up = [koloda.Card(self.table["trump_card"])] if swaps else []
        return self.covers(defender, attack) + [c for c in face_up if self.beats(c, attack)]

    def attackers_cards(self):
        seats = range(self.game.players)
        return [c for s in seats if self.game._state.attackers >> s & 1 for c in self.game.hands[s]]

    def can_be_transferred(self):
        return any(move.word in ("transfer", "show") for move in self.after.legal_moves())

    def further(self, card):
        """Along its row in Nine."""
        nine, own = RANKS.index("9"), height(card)
        row = [other for hand in self.game.hands for other in hand if other.suit == card.suit]
        return [c for c in row if height(c) > own >= nine or height(c) < own <= nine]

    def lets_nobody_in(self):
        def could_lay(game):
            playable = set()
            for seat in set(range(game.players)) - {self.seat}:
                table = game.view(None).table["laid"]
                twin = koloda.setup("nine", game.hands, table=table, leader=seat, ends="one_left")
                playable |= set(twin.view(seat).legal_moves()) - {"pass"}
            return playable

        return could_lay(self.after) <= could_lay(self.game)

    def holds(self, key, p):
        game, hand, card, word = self.game, self.hand, getattr(p, "card", None), self.move.word
        mine = self.covers(self.seat, p.attack) if hasattr(p, "attack") else None
        if card and key not in ("known_danger", "swap", "starts_pair") and card != self.move.card:
            return False
        match key:
            case "only_move":
                alone = self.seat == game.turn and not any(move.card for move in self.advice[1:])
                return alone and game.legal_moves() == [self.move]
            case "joker":
                return self.move.card in COLOURS and not self.theirs(card)
            case "highest_trump":
                out = set(game.deck) - {*self.view.discard, *self.laid}
                highest = card == max(other for other in out if other.suit == self.trump)
                return highest and not self.theirs(card)
            case "unbeatable":
                return not self.theirs(card)
            case "costs_them_a_trump":
                return self.is_plain(card) and all(c.suit == self.trump for c in self.theirs(card))
            case "cheapest":
                return self.price(card) == min(map(self.price, hand))
            case "mates":
                in_time = set(p.cards) <= set(self.advice) or not self.can_be_transferred()
                return in_time and set(p.cards) <= set(self.after.view(self.seat).legal_moves())
            case "together":
                open_to_it = game.options["transfer"] and self.unbeaten == self.laid
                return open_to_it and self.seat != game.turn and p.first in self.laid
            case "they_take":
                for_nothing = self.is_plain(card) or not self.table["pack"]
                return game.view(None).phase == "add" and for_nothing
            case "sheds":
                return self.table["pack"] and self.is_plain(card) and not self.can_be_transferred()
            case "only_cover":
                return mine == [card] and p.attack == self.unbeaten[0]
            case "cheapest_cover":
                return card in mine and self.price(card) == min(map(self.price, mine))
            case "saves_trump":
                return card in mine and self.is_plain(card)
            case "rank_on_table":
                return card.rank in [other.rank for other in self.laid]
            case "rank_gone":
                return card.rank not in [other.rank for other in self.attackers_cards()]
            case "no_cover":
                return word == "take" and p.attack in self.unbeaten and not mine
            case "costs_a_trump":
                return word == "take" and {cover.suit for cover in mine} == {self.trump}
            case "costs_a_joker":
                return word == "take" and mine and set(mine) <= set(COLOURS)
            case "gains_trumps":
                taken = self.laid if game.options.get("takes") != "unbeaten" else self.unbeaten[:1]
                return word == "take" and all(c.suit == self.trump and c in taken for c in p.cards)
            case "known_danger":
                matches = card.rank in [other.rank for other in self.laid]
                there = card in self.attackers_cards()
                return matches and there and not self.covers(self.seat, card)
            case "keeps_trumps":
                return list(p.cards) == self.cards and {c.suit for c in p.cards} == {self.trump}
            case "keeps_strong":
                weakest = min(map(self.price, p.cards))
                return list(p.cards) == self.cards and weakest >= (False, False, RANKS.index("Q"))
            case "no_way_back":
                return word == "transfer" and not self.can_be_transferred()
            case "transfer_or_take":
                return word == "transfer" and p.attack == self.unbeaten[0] and not mine
            case "transfer_is_cheap":
                return word == "transfer" and self.is_plain(card)
            case "show_is_free":
                passed_on = self.after.view(None).table["defender"] != self.seat
                return passed_on and self.after.hands == game.hands
            case "swap":
                return card in self.after.hands[self.seat] and self.beats(card, p.six)
            case "starts_pair":
                pair = {card, p.mate}
                alike = len(pair) == 2 and card.rank == p.mate.rank
                return alike and len(self.lead) == 3 and pair < set(self.lead)
            case "two_pairs":
                pairs = sum(n // 2 for n in Counter(card.rank for card in self.lead).values())
                return (len(self.lead), pairs) == (5, 2)
            case "nine.way":
                return p.far in hand and p.far in self.further(card)
            case "nine.end":
                return not self.further(card) and self.lets_nobody_in()
            case "nine.own_next":
                nearest = [c for c in self.further(card) if abs(height(c) - height(card)) == 1]
                own = sorted(nearest) == list(p.cards) and set(nearest) <= set(hand)
                return nearest and own and self.lets_nobody_in()
            case "nine.blocks":
                waiting = set(self.further(p.held)) - set(hand)
                return p.held in self.after.hands[self.seat] and len(waiting) == p.count


def check(game, seat, advice, reason):
    key = reason.key.removeprefix("reason.").removesuffix(".review")
    true = Truth(game, seat, advice).holds(key, SimpleNamespace(**reason.params))
    assert true, f"{reason.say()} is said of {advice}, at\n{game}"
    assert "None" not in reason.say() != reason.say("ru")


def some_advice(game, seat, move, chance):
    """The move, and a random way to finish a lead or to add to it."""
    after, advice = game.copy(), [move]
    after.play(move, seat)
    while move.card and after.round == game.round:
        more = [later for later in after.view(seat).legal_moves() if later != "swap"]
        if not more or (after.turn != seat and chance.random() < 0.5):
            break
        after.play(move := chance.choice(more), seat)
        advice += [move] * (move.word in ("lay", "done"))
    return advice


def games_in_progress(name, table, seeds):
    for seed in seeds:
        game, chance = koloda.new(name, seed=seed, **table), random.Random(seed)
        while game.turn is not None:
            yield game, chance
            sound = koloda.bot("casual").choose(game.view(game.turn))
            game.play(sound if chance.random() < 0.8 else chance.choice(game.legal_moves()))


def test_every_reason_is_given_somewhere_and_is_true_of_any_advice_that_it_is_given_for():
    given, reviewed = set(), set()
    for name, table in TABLES:
        for game, chance in games_in_progress(name, table, range(5)):
            for seat in {game.turn, game.view(None).table.get("leader", game.turn)}:
                view = game.view(seat)
                for move in view.legal_moves():
                    _, *then = advice = some_advice(game, seat, move, chance)
                    first = reason_for(view, move, then)
                    for reason in {*reasons_for(view, move, then), first} - {None}:
                        check(game, seat, advice, reason)
                        given.add(reason.key)
                        reviewed.add(impersonal(reason))
    assert {key for key in catalogue("en") if key.startswith("reason.")} == given | {
        reason.key for reason in reviewed
    }
    said = {reason.say(lang) for reason in reviewed for lang in LANGUAGES}
    assert [words for words in said if SECOND_PERSON.search(words)] == []


@pytest.mark.parametrize(
    ("name", "table"), [("prostoy", {}), ("podkidnoy", HOUSE_RULES | {"cards": 24}), ("nine", {})]
)
def test_hints_and_reviews_give_reasons_that_are_true_of_their_own_advice(name, table, monkeypatch):
    choose = judging.masters_choice
    monkeypatch.setattr(hints, "masters_choice", lambda view, work=0: choose(view, 2_000))
    monkeypatch.setattr(hints, "estimate", lambda decision, best: judging.Verdict(best, 0.5))
    monkeypatch.setattr(hints, "_SOLVING", 5_000)
    monkeypatch.setattr(reviewing, "WORK", 8_000)
    monkeypatch.setattr(reviewing, "_SOLVING", 50_000)
    explained = 0
    for game, _ in games_in_progress(name, table, range(2)):
        hint = koloda.hint(game.view(game.turn))
        if hint.reason:
            check(game, game.turn, [hint.move, *hint.then], hint.reason)
            explained += 1
    assert explained > 10
    for note in reversed(koloda.review(game)):
        stopped_short = note.better[:1] == (note.move,)
        if note.reason and stopped_short:
            check(game, note.seat, note.better[1:], note.reason)
        game.undo()
        if note.reason and not stopped_short:
            check(game, note.seat, note.better, note.reason)


@pytest.mark.parametrize(
    ("hands", "line", "move", "words"),
    [
        (["QS 7H", "JS 8H"], "", "QS", "Q♠ is the highest trump still out."),
        (["7H", "6S 8C"], "7H", "take", "Beating 7♥ would cost you a trump."),
        (["7H 8C", "6C"], "7H", "take", "It is the only move."),
        (["7H KH", "AH 8C"], "", "KH", None),
        (["QS 7H", "BJ 8H"], "", "QS", None),
        (["7H", "RJ 8C"], "7H", "take", "Beating 7♥ would cost a joker."),
        (["7H", "RJ 6S"], "7H", "RJ", None),
        (["RJ 6S", "7S 8C"], "", "RJ", "Nothing beats a joker."),
    ],
)
def test_the_most_telling_reason_is_given_and_none_where_there_is_none(hands, line, move, words):
    game = play(koloda.setup("durak", hands, trump="S", leader=0, jokers=True), line)
    reason = reason_for(game.view(game.turn), koloda.Move(move))
    assert (reason and reason.say()) == words


def test_a_pair_is_the_reason_only_for_a_lead_that_has_it():
    game = koloda.setup("prostoy", ["7C 7H 8D", "AC AH AD"], trump="S", leader=0)
    one, three = (koloda.read_moves(line) for line in ("7C done", "8D 7C 7H done"))
    alone, paired = (reason_for(game.view(0), lead[0], lead[1:]).say() for lead in (one, three))
    assert alone == "You have no cheaper card than 7♣."
    assert paired == "7♣ and 7♥ are a pair, so three cards can go at once."
