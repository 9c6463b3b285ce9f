"""Own mistakes as puzzles, habits, and the memory drill."""

import json
import random
from dataclasses import asdict

import pytest

import koloda
from koloda.coach import mistakes
from koloda.coach.habits import Mistake, Reviewed, costliest
from koloda.coach.mistakes import judge_retry, mistakes_in
from koloda.engine.parts import part
from koloda.locales import LANGUAGES, catalogue
from koloda.moves import Move
from koloda.study import drills
from koloda.study.mistakes import RetryQuery, habits

PACK = "6C 6D 6H 7D JC JD JH 6S"


def position(game, hands, moves="", **how):
    played = koloda.setup(game, hands, seed=0, leader=0, **({"trump": "S"} | how))
    for move in filter(None, moves.split(", ")):
        played.play(move)
    return played


def test_a_seat_is_set_its_own_mistakes_and_not_those_of_its_stand_in():
    game = position("durak", ["QS 7H", "JS 8H"], "7H, 8H, pass")
    review = koloda.review(game)
    assert mistakes_in(game, review, 0).mistakes == [Mistake(1, "7H", "QS", 0.5, "fool.endings")]
    assert mistakes_in(game, review, 1).mistakes == []
    game.notes["bot_moves"] = [[0, 1, 1]]
    assert mistakes_in(game, koloda.review(game), 0).mistakes == []


def test_a_right_card_that_only_lacked_its_pair_is_not_set_as_a_wrong_one():
    game = position("durak", ["9C 9H KS", "9D AS"], "9C, transfer 9D", transfer=True)
    review = koloda.review(game)
    assert review[0].loss and mistakes_in(game, review, 0).mistakes == []


def test_in_an_ending_just_the_moves_that_the_solver_values_as_highly_are_right():
    chance, grades = random.Random(1), set()
    for _ in range(40):
        cards = chance.sample([rank + suit for rank in "JQKA" for suit in "CDHS"], 8)
        game = position("durak", [" ".join(cards[:4]), " ".join(cards[4:])])
        values = koloda.solve(game).values
        played, best = min(values, key=values.get), max(values, key=values.get)
        for move in values if values[played] < values[best] else ():
            grades.add(grade := judge_retry(game.view(0), move, played, best).grade)
            assert (grade in ("best", "good")) == (values[move] == values[best])
    assert grades == {"best", "good", "played", "weaker"}


def test_a_move_that_the_solver_cannot_value_is_called_neither_right_nor_wrong(monkeypatch):
    monkeypatch.setattr(mistakes, "_SOLVING", 0)
    view = position("durak", ["QS 7H 9C", "JS 8H 10C"]).view(0)
    assert judge_retry(view, *map(Move, ("9C", "7H", "QS"))).grade == "unproved"


def test_before_the_ending_the_twin_of_the_coachs_card_is_right_and_another_waste_is_not():
    deck = [rank + suit for rank in ("6", "7", "8", "9", "10", *"JQKA") for suit in "CDHS"]
    hand = ["6C", "6D", "9H", "10H", "KS", "AS"]
    rest = [card for card in deck if card not in (*hand, "7S")] + ["7S"]
    game = position("durak", [" ".join(hand), " ".join(rest[:6])], pack=" ".join(rest[6:]))
    grades = [judge_retry(game.view(0), *map(Move, (m, "AS", "6C"))).grade for m in ("6D", "KS")]
    assert grades == ["good", "weaker"]


def test_a_retry_is_the_same_whatever_the_cards_that_its_player_could_not_see():
    game = koloda.new("podkidnoy", seed=3, transfer=True)
    seat, (played, best, tried, *_) = game.turn, game.legal_moves()
    deck = list(game.deck)
    theirs = next(
        at
        for at, card in enumerate(deck)
        if card in game.hands[1 - seat] and card.suit != deck[-1].suit
    )
    undealt = next(at for at in range(12, 35) if deck[at].suit != deck[-1].suit)
    deck[theirs], deck[undealt] = deck[undealt], deck[theirs]
    twin = koloda.new("podkidnoy", deck=deck, dealer=game.dealer, transfer=True)
    assert twin.hands != game.hands
    answers = []
    for one in (game, twin):
        one.play(played)
        answers.append(RetryQuery(1, best, tried).answer(one.record().encode(), "en"))
    assert answers[0] == answers[1] and answers[0]["frame"]["hands"] is None


ATTACK, DEFENCE = ["7C 7H 9D KH 8S", "8C QC 9S 7S KC"], ["7C 8H 10D", "8C KC 9S 7H"]
KINDS = [
    ("durak", ATTACK, "", "8S", "7C", "fool.early_trumps"),
    ("durak", ATTACK, "", "KH", "7C", "fool.high_attacks"),
    ("durak", ["9C 9H 8D", "AC AH AD"], "", "8D", "9C", "podkidnoy.lone_leads"),
    ("durak", ATTACK, "", "7C", "KH", None),
    ("durak", ATTACK, "7C, 8C", "pass", "7H", "podkidnoy.not_throwing_in"),
    ("durak", ATTACK, "7C, 8C", "7H", "pass", "podkidnoy.throwing_in"),
    ("durak", DEFENCE, "7C", "take", "8C", "fool.taking"),
    ("durak", DEFENCE, "7C", "KC", "take", "fool.not_taking"),
    ("durak", DEFENCE, "7C", "KC", "8C", "fool.high_covers"),
    ("durak", DEFENCE, "7C", "9S", "KC", "fool.early_trumps"),
    ("durak", DEFENCE, "7C", "8C", "KC", None),
    ("durak", DEFENCE, "7C", "8C", "transfer 7H", "podkidnoy.not_transferring"),
    ("durak", DEFENCE, "7C", "transfer 7H", "take", "podkidnoy.transferring"),
    ("prostoy", ATTACK, "7C", "done", "7H", "prostoy.short_leads"),
    ("prostoy", ATTACK, "7C", "7H", "done", "prostoy.long_leads"),
]


@pytest.mark.parametrize(("game", "hands", "moves", "played", "better", "kind"), KINDS)
def test_a_mistake_is_named_for_what_was_played_and_what_was_better(
    game, hands, moves, played, better, kind
):
    transfer = {"transfer": True} if game == "durak" else {}
    game = position(game, hands, moves, pack=PACK, **transfer)
    assert {played, better} <= set(game.legal_moves())
    named = part(game.name, "habits").habit_of(game.view(game.turn), Move(played), Move(better))
    assert named == kind


@pytest.mark.parametrize("name", [name for name in koloda.GAMES if koloda.rules(name).skill])
def test_every_kind_that_any_two_moves_get_has_a_title_and_advice(name):
    chance, kinds = random.Random(0), set()
    for seed in range(6):
        game = koloda.new(name, seed=seed)
        while game.turn is not None:
            view, moves = game.view(game.turn), game.legal_moves()
            pairs = [(one, other) for one in moves for other in moves if one != other]
            kinds |= {part(name, "habits").habit_of(view, *pair) for pair in pairs}
            game.play(chance.choice(moves))
    keys = {f"habit.{kind}{more}" for kind in kinds - {None} for more in ("", ".advice")}
    assert len(keys) >= 6 and all(keys <= catalogue(lang).keys() for lang in LANGUAGES)


def deals(*slips, game="podkidnoy"):
    """For each deal, its mistakes as a kind and a loss."""
    return {
        f"{game}{at}": Reviewed(game, 20, [Mistake(1, "7H", "8H", *pair[::-1]) for pair in own])
        for at, own in enumerate(slips)
    }


TAKING = ("fool.taking", 0.1)


@pytest.mark.parametrize(
    ("history", "named"),
    [
        (deals([TAKING] * 2, [TAKING], [TAKING]), True),
        (deals([TAKING], [TAKING], [TAKING]), False),  # too few times
        (deals([TAKING] * 9, [TAKING] * 9, []), False),  # in too few deals
        (deals(*[[TAKING] * 3] * 4, *[[]] * 13), False),  # in too small a share of them
        (deals(*[[("fool.taking", 0.02)]] * 8), False),  # it costs too little
        (deals(*[[(None, 0.5)]] * 8), False),
        (deals(*[[TAKING]] * 2) | deals(*[[TAKING]] * 2, game="prostoy"), False),
    ],
)
def test_a_habit_is_claimed_only_on_enough_evidence(history, named):
    assert bool(costliest(history)) == named


def test_the_three_costliest_habits_are_given_each_with_its_worst_example_first():
    kinds = ("fool.taking", "fool.endings", "fool.high_covers", "fool.early_trumps")
    history = deals(
        *[[(k, (n + 1) * cost) for n, k in enumerate(kinds)] for cost in (0.1, 0.2) * 2]
    )
    body = json.dumps({"deals": {deal: asdict(one) for deal, one in history.items()}})
    found = habits(body.encode(), "ru")["habits"]
    assert [habit["name"] for habit in found] == [*kinds[:0:-1]]
    assert (found[0]["title"], found[0]["deals"], found[0]["of"]) == ("Рано тратите козыри", 4, 4)
    assert [example["loss"] for example in found[0]["examples"]] == [0.8, 0.8, 0.4, 0.4]


@pytest.mark.parametrize("level", range(1, len(drills.LEVELS) + 1))
def test_a_drills_answer_is_what_its_frames_were_seen_to_discard(level):
    for seed in range(3):
        drill = drills.drill(seed, level, "en")
        events = [event for frame in drill["frames"] for event in frame["events"]]
        discards = [event["cards"] for event in events if event["target"] == "discard"]
        seen = {card for cards in discards for card in cards}
        assert len(discards) == drills.LEVELS[level - 1].discards
        assert set(drill["gone"]) == seen & set(drill["asked"]) and len(drill["gone"]) >= 2
        assert sum(card[-1] == drill["trump"] for card in drill["asked"]) == 9
        assert all(frame["hands"] is None for frame in drill["frames"])
