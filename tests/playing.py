"""Tables of every kind, and ways to play at them."""

import random

import pytest

import koloda

TABLES = [
    ("akulina", {}),
    ("akulina", {"players": 2, "opening_round": False}),
    ("akulina", {"players": 3, "cards": 52, "pairs": "colour"}),
    ("akulina", {"players": 26}),
    ("nine", {}),
    ("nine", {"players": 6, "cards": 52, "opens": "9D", "ends": "one_left"}),
    ("podkidnoy", {}),
    ("podkidnoy", {"players": 3, "transfer": True, "cards": 24, "first_discard_five": True}),
    ("podkidnoy", {"players": 4, "teams": True, "transfer": True, "throw_in": "neighbours"}),
    ("podkidnoy", {"players": 6, "six_card_limit": False, "first_lead": "at_fool"}),
    ("podkidnoy", {"transfer": True, "show_trump": True, "jokers": True, "spades_only": True}),
    ("podkidnoy", {"players": 4, "cards": 24, "teams": True, "draws": False, "redeal": True}),
    ("prostoy", {}),
    ("prostoy", {"players": 3, "takes": "unbeaten", "dealer": 0}),
    ("prostoy", {"players": 7, "first_lead": "at_fool"}),
    ("drunkard", {"cards": 24, "jokers": True}),
    ("drunkard", {"players": 2, "cards": 24, "pickup": "as_played"}),
    ("drunkard", {"players": 4, "face_down": 2, "six_beats_ace": True}),
    ("drunkard", {"players": 12, "face_down": 1, "pickup": "winner_first", "ends": "one_left"}),
]
TABLES += [(name, {}) for name in koloda.GAMES if name not in dict(TABLES)]  # a new game

every_table = pytest.mark.parametrize(
    ("name", "table"),
    TABLES,
    ids=[" ".join([name, *(f"{k}={v}" for k, v in table.items())]) for name, table in TABLES],
)


def random_move(game, chance):
    """Any legal move, and now and then one out of turn."""
    seat = chance.randrange(game.players)
    if seat != game.turn and chance.random() < 0.3 and (moves := game.view(seat).legal_moves()):
        game.play(chance.choice(moves), seat)
    else:
        game.play(chance.choice(game.legal_moves()))


def positions(name, table, seeds=range(4), every=1):
    """Games at every so many moves, from the deal to the result."""
    for seed in seeds:
        game, chance = koloda.new(name, seed=seed, **table), random.Random(seed)
        made = 0
        while game.result is None:
            if made % (every if made < 300 else 50 * every) == 0:
                yield game
            random_move(game, chance)
            made += 1
        yield game


def play(game, line):
    for move in koloda.read_moves(line):
        game.play(move)
    return game


def finish(game, level="casual"):
    bot = koloda.bot(level, seed=1, work=300)
    while game.result is None:
        game.play(bot.choose(game.view(game.turn)))
    return game


def legal(game, seat=None):
    return " ".join(game.legal_moves() if seat is None else game.view(seat).legal_moves())


def hands(game):
    return [" ".join(hand) for hand in game.hands]


def stacked(top, bottom="", size=36):
    """A whole deck that starts with `top` and ends with `bottom`."""
    top, bottom = koloda.read_cards(top), koloda.read_cards(bottom)
    deck = koloda.new("drunkard", cards=size, seed=0).deck
    return [*top, *sorted(set(deck) - {*top, *bottom}), *bottom]


def refusal(game, move, seat=None):
    """Why a move is refused. The game must be as it was."""
    before = game.record()
    with pytest.raises(koloda.IllegalMoveError) as refused:
        game.play(move, seat)
    assert game.record() == before
    return str(refused.value)
