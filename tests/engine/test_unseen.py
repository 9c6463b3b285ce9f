"""Records with `?`. Real games are written down as one seat saw them, and must read the same."""

import pickle
import random
import re
from pathlib import Path

import pytest
from playing import random_move

import koloda
from koloda import AmbiguousError, IllegalMoveError, KolodaError
from koloda.engine.unseen import layouts

KITCHEN = """
game = "durak"
hands = ["7H 7C 9D KS 6S QD", "? ? ? ? ? ?"]
pack = "? x 23 JS"
leader = 1
"""
NINE = 'game = "nine"\nhands = ["6C 7C 6D 7D 8D 6H 7H 8H 6S 7S 8S AS", "? x 12", "? x 12"]\n'


def load(moves, start=KITCHEN):
    return koloda.load(f'{start}\nmoves = """{moves}"""')


def as_seen(real, seat):
    """The real game's deal, with only what a seat saw of it."""
    view = real.view(seat)
    seen = {*(view.hand or ()), real.deck[-1] if "trump" in view.table else None}
    seen |= {card for e in view.events() if e.kind == "deal" for card in e.cards}
    shown = [""] * real.players
    for event in view.events():
        if event.kind in ("show", "pair"):
            shown[event.seat] += " " + " ".join(event.cards)
    deck = " ".join(card if card in seen else "?" for card in real.deck)
    leader = real.turn if real.rules.skill else None
    return koloda.new(
        real.name, real.players, deck=deck, leader=leader, shown=shown, **real.options
    )


def entry(real, seat):
    """Its last move, with what the seat saw it bring."""
    words = [str(real.moves[-1][1])]
    for event in real.view(seat).events(len(real.moves)):
        cards = " ".join(filter(None, event.cards))
        if event.kind == "flip" or (event.kind == "pull" and cards):
            words[0] += f" {cards}"
        elif event.kind == "pair" or (event.kind == "draw" and event.seat == seat):
            words.append(f"{event.kind} {cards} (seat {event.seat})")
    return ", ".join(words)


TABLES = [
    ("durak", {}),
    ("durak", {"players": 3, "transfer": True, "show_trump": True, "jokers": True}),
    ("durak", {"players": 6, "teams": True}),
    ("prostoy", {"players": 3, "takes": "unbeaten"}),
    ("nine", {"players": 4, "ends": "one_left"}),
    ("akulina", {"players": 3}),
    ("akulina", {"opening_round": False, "pairs": "colour"}),
    ("drunkard", {"cards": 24, "face_down": 1}),
]


def follow(name, table, seed, most=150):
    real, chance = koloda.new(name, seed=seed, **table), random.Random(seed)
    seat = seed % real.players
    game = as_seen(real, seat)
    while real.turn is not None and len(real.moves) < most:
        random_move(real, chance)
        if len(real.moves) % 10 == 0 and real.moves[-1][0] == game.turn:
            assert real.moves[-1][1] in game.legal_moves()
        game.play(entry(real, seat), real.moves[-1][0])
        assert game.view(seat) == real.view(seat)
        for known, hand in zip(game.hands, real.hands, strict=True):
            assert len(known) == len(hand) and set(known) - {None} <= set(hand)
    return real, game, seat


@pytest.mark.parametrize(("name", "table"), TABLES)
def test_a_seat_s_own_record_gives_the_view_that_it_had(name, table):
    real, game, seat = follow(name, table, seed=1)
    for twin in (koloda.load(game.record()), game.copy(), pickle.loads(pickle.dumps(game))):
        assert (twin.view(seat), twin.hands) == (real.view(seat), game.hands)
        assert twin.record() == game.record()
        twin.undo()
        twin.play(entry(real, seat), real.moves[-1][0])
        assert twin.events() == game.events()


def everything(game):
    views = [game.view(seat) for seat in (None, *range(game.players))]
    told = [e.say(lang) for v in (game, *views) for e in v.events() for lang in ("en", "ru")]
    return [
        *(game.record(), game.draw(), game.hands, game.deck, game.legal_moves(), told),
        *((v.to_dict(), v.draw(), [v.possible(s) for s in range(v.players)]) for v in views),
    ]


@pytest.mark.parametrize(("name", "table"), TABLES)
def test_nothing_depends_on_the_cards_that_are_filled_in(name, table, monkeypatch):
    _, game, _ = follow(name, table, seed=2, most=14)
    match, chance = layouts.match, random.Random(0)

    def another(slots, near=None):
        rows = {place: chance.sample(range(len(row)), len(row)) for place, row in slots.items()}
        found = match({p: [slots[p][at] for at in rows[p]] for p in reversed(list(slots))})
        return found and {
            p: [found[p][rows[p].index(n)] for n in range(len(rows[p]))] for p in slots
        }

    expected = everything(game)
    monkeypatch.setattr(layouts, "match", another)
    monkeypatch.setattr("koloda.engine.unseen.following.match", another)
    assert everything(koloda.load(game.record())) == expected


def test_only_named_cards_show():
    game = load("8D")
    assert game.hands[1] == (None,) * 5
    shown = [
        game.record(),
        game.draw(),
        game.events(),
        game.view(1).to_dict(),
        game.view(1).events(),
    ]
    cards = {koloda.Card(c) for c in re.findall(r"\b(?:10|[6-9JQKA])[CDHS♣♦♥♠]", str(shown))}
    assert cards == set(koloda.read_cards("7H 7C 9D KS 6S QD JS 8D"))


def test_advice_is_that_for_the_real_game():
    real, game, seat = follow("durak", {}, seed=4, most=0)
    chance = random.Random(0)
    while len(real.moves) < 8 or real.turn != seat:
        random_move(real, chance)
        game.play(entry(real, seat), real.moves[-1][0])
    assert koloda.hint(game.view(seat)) == koloda.hint(real.view(seat))


@pytest.mark.parametrize(
    ("moves", "start"),
    [
        ("8D 9D pass, draw AC", KITCHEN),
        ("8D/9D\nдобор Тт", KITCHEN),
        ("8D 9D pass", KITCHEN.replace("? x 23", "? AC ? x 21")),
    ],
)
def test_one_s_own_draws_are_named_as_they_come_or_in_the_pack(moves, start):
    assert load(moves, start).view(0).hand == koloda.read_cards("6S 7C 7H QD KS AC")


def test_a_draw_can_be_named_late_and_over_commas():
    game = load("8D 9D 9C 6S pass, 7H")
    with pytest.raises(KolodaError, match="seat 0 holds 2 cards that the record does not name"):
        game.view(0).sample()
    game.play("draw AC AD")
    assert game.record() == load("8D/9D 9C/6S, draw AC, AD\n7H").record().replace(
        " (seat 0), draw", ""
    )


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("7H", "7♥ is in the hand of seat 0"),
        ("JS", "J♠ is still in the pack"),
        ("5H", "this deck has no 5♥"),
        ("8D 9D 8D", "8♦ is on the table"),
        ("8D 9D pass 7H 9D", "9♦ has gone to the discard"),
        ("8D 9D 6C (seat 1)", "6♣"),
        ("8D 7H", "7♥ does not beat 8♦"),
        ("8D 9D pass draw QD", "Q♦ is in the hand of seat 0"),
        ("8D 9D pass draw AC AD", "seat 0 drew only 1 card"),
        ("8D draw AC", "has not drawn"),
    ],
)
def test_an_impossible_entry_is_refused_with_its_reason(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        load(moves)


def test_a_refused_entry_changes_nothing():
    game = load("8D 9D")
    before = game.record()
    with pytest.raises(IllegalMoveError):
        game.play("pass, draw QD")
    assert game.record() == before


def test_the_lowest_trump_rules_out_lower_ones_until_more_are_drawn():
    start = KITCHEN.replace("6S", "6H") + 'shown = "9S"'
    assert load("", start).view(0).known[1] == ("9S",)
    with pytest.raises(IllegalMoveError, match="7♠ is still in the pack"):
        load("7S", start)
    assert load("8D/9D draw AC\n7H/7S", start).moves[-1] == (1, "7S")
    with pytest.raises(KolodaError, match="cannot have shown just 9♠"):
        load("", KITCHEN + 'shown = "9S"')


def test_the_first_move_or_the_cards_may_tell_who_leads():
    start = KITCHEN.replace("leader = 1", "")
    assert load("", start).turn == 0  # nothing is lower than the six
    start = start.replace("6S", "8S")
    assert [load(card, start).moves[0][0] for card in ("7H", "8D")] == [0, 1]
    with pytest.raises(AmbiguousError, match="leader = N, where N is one of 0, 1"):
        load("", start)
    with pytest.raises(AmbiguousError, match="one of 1, 2"):
        load("9C", NINE)


def test_a_pass_in_nine_tells_what_a_hand_lacks():
    game = load("9C (seat 1), pass", NINE)
    assert game.view(0).legal_moves() == ["pass"]
    game.play("pass")
    game.play("10C")
    with pytest.raises(IllegalMoveError, match="8♣ is in the hand of seat 1"):
        game.play("8C")
    with pytest.raises(IllegalMoveError, match="move 5"):
        load("9C (seat 1), pass, pass, 10C, 8C (seat 2)", NINE)
    game.play("JC"), game.play("pass")
    with pytest.raises(IllegalMoveError, match="may not pass"):
        game.play("pass")


def test_cards_that_can_be_no_others_are_known_and_can_be_solved():
    gone = "9C 9D 9H 10C 10D 10H 10S JC JD JH JS QC QD QH QS KC KD KH KS AC"
    ending = {"hands": ["9S AD", "? ?"], "trump": "S", "leader": 0}
    game = koloda.setup("durak", discard=gone, **ending)
    assert game.hands[1] == game.view(1).hand == ("AH", "AS")
    assert koloda.solve(game).value == koloda.solve(game.view(0).sample()).value
    with pytest.raises(KolodaError, match="needs every card"):
        koloda.solve(koloda.setup("durak", **ending))


def test_advice_without_the_discard_rests_on_no_one_guess():
    games = [
        koloda.setup("durak", ["7H AS", "? ?"], trump="S", leader=0, seed=seed) for seed in (1, 2)
    ]
    one, other = (koloda.hint(game.view(0)) for game in games)
    assert one == other and not one.exact and len(games[0].view(0).possible(1)) == 34


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("JS", "?", "last card lies face up"),
        ("x 23", "x 24", "there are 37 cards, counting each ., and the deck has 36"),
        ("? ? ? ? ? ?", "?? ?? ??", "one card or two"),
        ("? ? ? ? ? ?", "7H ?", "7♥ is given twice"),
    ],
)
def test_what_cannot_be_known_is_refused(old, new, reason):
    with pytest.raises(KolodaError, match=reason):
        load("", KITCHEN.replace(old, new))


def test_a_card_that_all_saw_turned_up_must_be_named():
    game = koloda.new("war", deck="? x 24")
    with pytest.raises(IllegalMoveError, match="as in flip 7H"):
        game.play("flip")


def test_the_fixture_opens_whole():
    path = Path(__file__).parents[1] / "fixtures" / "records-unseen" / "kitchen-table.toml"
    game = koloda.load(path)
    assert game.record() == path.read_text(encoding="utf-8")
    assert game.hands == (koloda.read_cards("7C 7H QD KS AC AD"), ("9S", *[None] * 5))
