"""Every reason is checked against the real cards, hidden ones included."""

import random
from functools import cached_property
from types import SimpleNamespace

import pytest
from playing import play

import koloda
from koloda.coach.reasons import reason_for, reasons_for
from koloda.locales import catalogue

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
TABLES = [
    ("podkidnoy", {}),
    ("podkidnoy", {"players": 3, "transfer": True}),
    ("podkidnoy", {"players": 4, "teams": True, "transfer": True, "throw_in": "neighbours"}),
    ("prostoy", {}),
    ("prostoy", {"players": 3, "takes": "unbeaten"}),
    ("nine", {}),
    ("nine", {"players": 5, "cards": 52}),
]


def height(card):
    return RANKS.index(card.rank)


class Truth:
    """What each reason claims, in terms of the whole game."""

    def __init__(self, game, move):
        self.game, self.move = game, move
        view = game.view(game.turn)
        self.table, self.hand = view.table, view.hand
        self.trump = self.table.get("trump")
        self.cards = [move.card for move in game.legal_moves() if move.word == "lay"]
        pairs = self.table.get("pairs", [])
        self.laid = [koloda.Card(p[side]) for p in pairs for side in ("attack", "cover") if p[side]]
        self.unbeaten = [p["attack"] for p in pairs if not (p["cover"] or p["given_up"])]
        self.discard = view.discard

    @cached_property
    def after(self):
        after = self.game.copy()
        after.play(self.move)
        return after

    def beats(self, card, attack):
        same = card.suit == attack.suit
        return height(card) > height(attack) if same else card.suit == self.trump

    def price(self, card):
        return card.suit == self.trump, height(card)

    def covers(self, seat, attack):
        return [card for card in self.game.hands[seat] if self.beats(card, attack)]

    def theirs(self, attack):
        return self.covers(self.table["defender"], attack)

    def attackers_cards(self):
        seats = range(self.game.players)
        return [c for s in seats if self.game._state.attackers >> s & 1 for c in self.game.hands[s]]

    def further(self, card):
        """Along its row in Nine."""
        nine, own = RANKS.index("9"), height(card)
        row = [other for other in self.game.deck if other.suit == card.suit]
        return [c for c in row if height(c) > own >= nine or height(c) < own <= nine]

    def holds(self, key, p):
        game, hand, card = self.game, self.hand, getattr(p, "card", None)
        mine = self.covers(game.turn, p.attack) if hasattr(p, "attack") else None
        match key:
            case "highest_trump":
                out = set(game.deck) - {*self.discard, *self.laid}
                return card.suit == self.trump and not any(self.beats(c, card) for c in out)
            case "unbeatable":
                return not self.theirs(card)
            case "costs_them_a_trump":
                return all(cover.suit == self.trump != card.suit for cover in self.theirs(card))
            case "cheapest":
                return self.price(card) == min(map(self.price, hand))
            case "mates":
                return set(p.cards) <= set(self.after.view(game.turn).legal_moves())
            case "they_take":
                return game.view(None).phase == "add"
            case "sheds":
                return self.table["pack"] > 0
            case "only_cover":
                return mine == [card]
            case "cheapest_cover":
                return self.price(card) == min(map(self.price, mine))
            case "saves_trump":
                return card in mine and card.suit != self.trump
            case "rank_on_table":
                return card.rank in [other.rank for other in self.laid]
            case "rank_gone":
                return card.rank not in [other.rank for other in self.attackers_cards()]
            case "no_cover":
                return p.attack in self.unbeaten and not mine
            case "costs_a_trump":
                return mine and all(cover.suit == self.trump for cover in mine)
            case "gains_trumps":
                return all(c.suit == self.trump and c in self.laid for c in p.cards)
            case "known_danger":
                matches = card.rank in [other.rank for other in self.laid]
                there = card in self.attackers_cards()
                return matches and there and not self.covers(game.turn, card)
            case "keeps_trumps":
                return list(p.cards) == self.cards and {c.suit for c in p.cards} == {self.trump}
            case "keeps_strong":
                weakest = min(map(self.price, p.cards))
                return list(p.cards) == self.cards and weakest >= (False, RANKS.index("Q"))
            case "no_way_back":
                return not any(move.word == "transfer" for move in self.after.legal_moves())
            case "transfer_or_take":
                return not self.cards
            case "transfer_is_cheap":
                return card.suit != self.trump
            case "swap":
                return card in self.after.hands[game.turn] and self.beats(card, p.six)
            case "makes_pair":
                return [other.rank for other in self.laid].count(card.rank) % 2
            case "starts_pair":
                self.after.play(p.mate)
                return "done" not in self.after.legal_moves()
            case "nine.way":
                return p.far in hand and p.far in self.further(card)
            case "nine.end":
                return not self.further(card)
            case "nine.own_next":
                nearest = [c for c in self.further(card) if abs(height(c) - height(card)) == 1]
                return sorted(nearest) == list(p.cards) and set(nearest) <= set(hand)
            case "nine.blocks":
                waiting = set(self.further(p.held)) - set(hand)
                return p.held in self.after.hands[game.turn] and len(waiting) == p.count


def test_every_reason_is_given_somewhere_and_is_true_wherever_it_is_given():
    given = set()
    for name, table in TABLES:
        for seed in range(6):
            game, chance = koloda.new(name, seed=seed, **table), random.Random(seed)
            while game.turn is not None:
                view = game.view(game.turn)
                for move in game.legal_moves():
                    for reason in reasons_for(view, move):
                        key, params = reason.key.removeprefix("reason."), reason.params
                        assert Truth(game, move).holds(key, SimpleNamespace(**params)), reason.say()
                        assert reason.say("ru") != reason.say("en")
                        given.add(reason.key)
                sound = koloda.bot("casual").choose(view)
                game.play(sound if chance.random() < 0.8 else chance.choice(game.legal_moves()))
    every = {key for key in catalogue("en") if key.startswith("reason.")}
    assert every - given == {"reason.only_move", "reason.together"}


@pytest.mark.parametrize(
    ("hands", "line", "move", "words"),
    [
        (["QS 7H", "JS 8H"], "", "QS", "Q♠ is the highest trump still out."),
        (["7H", "6S 8C"], "7H", "take", "Beating 7♥ would cost you a trump."),
        (["7H 8C", "6C"], "7H", "take", "It is the only move."),
        (["7H KH", "AH 8C"], "", "KH", None),
    ],
)
def test_the_most_telling_reason_is_given_and_none_where_there_is_none(hands, line, move, words):
    game = play(koloda.setup("durak", hands, trump="S", leader=0), line)
    reason = reason_for(game.view(game.turn), koloda.Move(move))
    assert (reason and reason.say()) == words
