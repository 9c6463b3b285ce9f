"""What each step's note says of its position, as a check on that position."""

import pytest

import koloda
from koloda.coach import lessons


class At:
    """A step's position, in the words of the notes."""

    def __init__(self, game, since):
        view = game.view(0)
        self.game, self.view, self.table = game, view, view.table
        self.mine, self.hers = (" ".join(hand) for hand in game.hands[:2])
        self.legal = " ".join(sorted(game.legal_moves())) if game.turn is not None else ""
        self.events = view.events(since)

    def did(self, seat, kind, cards=""):
        """Since the last step."""
        return any(
            (event.seat, event.kind) == (seat, kind) and set(cards.split()) <= set(event.cards)
            for event in self.events
        )

    def trumps(self, seat):
        return " ".join(card for card in self.game.hands[seat] if card.suit == self.table["trump"])

    def ranks(self, seat):
        return {card.rank for card in self.game.hands[seat]}

    def covers(self, card):
        """Her cards that would beat this lead."""
        game = self.game.copy()
        game.play(card)
        return " ".join(move for move in game.legal_moves() if move.card)

    @property
    def leads(self):
        return self.view.phase == "lead"

    @property
    def she_lost(self):
        return not self.mine and self.game.result.losers == (1,)


def takes_trick(seat, cards):
    return lambda at: any(
        e.target == seat and set(cards.split()) == set(e.cards) for e in at.events
    )


FACTS = {
    "podkidnoy": {
        "lead": lambda at: at.leads,
        "throw_in": lambda at: at.did(1, "beat", "9C") and at.view.options["six_card_limit"],
        "pass": lambda at: at.table["trump_card"] == "10H" and at.legal == "pass",
        "take": lambda at: at.view.counts == (6, 5) and at.legal == "take",
        "beat": lambda at: at.did(0, "pick_up") and at.did(1, "lead", "10D"),
        "trump": lambda at: at.did(1, "throw_in", "QC") and at.legal == "6H 8H take",
        "together": lambda at: at.leads and at.did(0, "beat", "6H"),
        "add": lambda at: at.did(1, "take") and at.view.phase == "add",
        "keep": lambda at: at.trumps(0) == "8H" and at.legal == "8H pass",
        "ace": lambda at: at.did(1, "pick_up") and at.leads and not at.table["pack"],
        "last": lambda at: at.did(1, "beat", "10H") and at.did(1, "lead", "7D"),
        "end": lambda at: at.she_lost,
    },
    "podkidnoy.transfer": {
        "pass_on": lambda at: at.did(1, "lead", "7C"),
        "back": lambda at: at.did(1, "transfer", "7S") and at.legal == "7H take transfer 7H",
        "sixes": lambda at: at.did(1, "pick_up", "7C 7D 7H 7S") and at.leads,
        "end_1": lambda at: at.she_lost and not any(e.kind == "beat" for e in at.game.events()),
        "too_few": lambda at: at.view.counts[1] == 1 and at.legal == "10C take",
        "last": lambda at: at.leads and at.mine == "8D",
        "end": lambda at: at.she_lost,
    },
    "podkidnoy.trumps": {
        "suit": lambda at: at.table["trump"] == "H" and not at.table["pack"],
        "need": lambda at: at.did(1, "throw_in", "9S") and at.legal == "7H take",
        "end_1": lambda at: at.she_lost,
        "lead": lambda at: (at.trumps(0), at.trumps(1)) == ("9H", ""),
        "back": lambda at: at.did(1, "beat") and at.did(1, "lead", "QS"),
        "last": lambda at: at.mine == "8D" and at.covers("8D"),
        "end": lambda at: at.she_lost and at.did(1, "beat", "AD"),
    },
    "podkidnoy.counting": {
        "lower": lambda at: at.trumps(1) == "9S" and not at.table["pack"],
        "free": lambda at: at.did(1, "pick_up", "QS") and at.leads and at.mine == "7D",
        "end_1": lambda at: at.she_lost,
        "higher": lambda at: (at.trumps(0), at.trumps(1)) == ("10S", "KS"),
        "only": lambda at: at.did(1, "beat", "KS") and not at.trumps(1),
        "end": lambda at: at.she_lost,
    },
    "podkidnoy.taking": {
        "look": lambda at: at.table["trump"] == "H" and at.legal == "9H take",
        "safe": lambda at: at.mine == "8C 8D 9H" and not at.did(1, "throw_in"),
        "club": lambda at: at.hers == "9D" and not at.covers("8C"),
        "out": lambda at: at.did(1, "pick_up", "8C") and at.mine == "9H",
        "end_1": lambda at: at.she_lost,
        "stand": lambda at: at.legal == "7H take" and not at.ranks(1) & {"7", "K"},
        "last": lambda at: at.leads and at.mine == "6C",
        "end": lambda at: at.she_lost,
    },
    "podkidnoy.endings": {
        "order": lambda at: not (at.trumps(0) or at.trumps(1) or at.covers("AS")),
        "pair": lambda at: at.did(1, "pick_up", "AS") and at.mine == "7C 7D",
        "end_1": lambda at: at.she_lost and at.did(1, "beat", "9C") and at.did(1, "beat", "9D"),
        "cover": lambda at: (at.covers("6C"), at.covers("10D"), at.trumps(0)) == ("10C", "QD", ""),
        "throw_in": lambda at: at.did(1, "beat", "10C"),
        "end": lambda at: at.she_lost,
    },
    "prostoy": {
        "lead": lambda at: at.leads,
        "take": lambda at: (
            at.did(1, "beat", "10C") and at.view.counts[0] == 5 and at.legal == "take"
        ),
        "beat": lambda at: at.did(0, "pick_up") and at.did(1, "lead", "10D"),
        "pair": lambda at: at.leads,
        "swap": lambda at: at.table["trump_card"] == "AS" and "6S" in at.mine,
        "five": lambda at: at.view.counts[0] == 5 <= at.view.counts[1],
        "last": lambda at: at.did(0, "draw", "6S") and at.mine == "6S" and not at.table["pack"],
        "end": lambda at: at.she_lost,
    },
    "nine": {
        "open": lambda at: at.legal == "9C",
        "up": lambda at: "10C" in at.table["laid"],
        "row": lambda at: at.legal == "7C 9D" and "QD" in at.mine and "6C" not in at.mine,
        "down": lambda at: at.legal == "7C",
        "pass": lambda at: at.mine == "QD" and "JD" not in at.table["laid"],
        "last": lambda at: at.did(1, "lay", "JD") and at.mine == "QD",
        "end": lambda at: at.game.result.winners == (0,),
    },
    "akulina": {
        "pull": lambda at: at.table["neighbour"] == 2,
        "pairs": lambda at: {"7C", "7D", "KS", "KD"} <= set(at.view.discard) and at.mine == "8C JD",
        "witch": lambda at: "QS" in at.mine,
        "last": lambda at: at.mine == "JD QH" and "QS" in at.hers and at.view.counts[2] == 1,
        "end": lambda at: at.she_lost and {"JC", "JD"} <= set(at.view.discard) and "QH" in at.hers,
    },
    "drunkard": {
        "flip": lambda at: not at.view.hand,
        "won": takes_trick(0, "KH 8S"),
        "lost": takes_trick(1, "7C JD"),
        "tie": lambda at: at.did(0, "flip", "9D") and at.did(1, "flip", "9C"),
        "under": lambda at: (
            takes_trick(0, "9D 9C AS 6H")(at) and set(at.hers.split()) == {"7C", "JD"}
        ),
        "last": lambda at: at.view.counts[1] == 1,
        "end": lambda at: not at.hers,
    },
}


@pytest.mark.parametrize(
    "name", [name for game in koloda.GAMES for name in (game, *lessons.topics(game))]
)
def test_every_note_is_true_of_its_position(name):
    since = 0
    for _, step, game in lessons.walk(name):
        assert FACTS[name][step.name](At(game, since)), step.name
        since = len(game.moves) + 1 if step.moves else 0
