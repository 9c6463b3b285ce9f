"""What a damaged or hostile server might send to `koloda join`."""

import json
import random

import pytest
from fuzz.fuzzing import anything, edges, examples, read_or_refused, spoil, watched
from hypothesis import given
from hypothesis import strategies as st
from playing import TABLES, positions, random_move

import koloda
from koloda.engine import sample
from koloda.engine.notes import Kind
from koloda.engine.transport import pack_view, unpack_view

wrong = edges | st.integers(-2, 60) | st.sampled_from([*Kind.__members__, "7H", "take"]) | anything


@pytest.mark.parametrize("name", koloda.GAMES)
def test_a_spoilt_view_is_refused_or_is_the_view_of_a_sound_game(name, monkeypatch):
    monkeypatch.setattr(sample, "_MOST_TRIES", 50)
    views = [
        json.loads(json.dumps(pack_view(game.view(seat))))
        for table in (table for game, table in TABLES if game == name)
        for game, _ in zip(positions(name, table, seeds=[0], every=7), range(5), strict=False)
        for seat in (0, None, game.turn)
    ]

    @examples(30)
    @given(st.integers(0, len(views) - 1), st.data())
    def unpack(number, data):
        packed = dict(views[number])
        parts = st.sampled_from(["sight"] * 4 + ["notes"] * 3 + list(packed))
        for part in data.draw(st.lists(parts, min_size=1, max_size=2)):
            packed[part] = spoil(data.draw, packed[part], wrong)
        if view := read_or_refused(unpack_view, koloda.rules(name), packed):
            with watched():
                assert view.draw() and json.dumps(view.to_dict())
                assert all(happened.say() for happened in view.events())
                game, chance = view.sample(seed=1), random.Random(1)
                held = [card for hand in game.hands for card in hand]
                assert len(set(held)) == len(held) == sum(view.counts)
                if view.seat is not None and view.seat == view.turn:
                    assert koloda.bot("master", seed=1, work=100).choose(view) in view.legal_moves()
                for _ in range(5):
                    if game.result is None:
                        random_move(game, chance)

    unpack()


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("sight", "opener", 100),
        ("sight", "in_play", -1),
        ("sight", "exits", 3),
        ("notes", 0, [0, "DEAL", 0, 0, 10**12, -1, -1, 1]),
        ("notes", 0, [0, "DEAL", 0, 1 << 51, 1, -1, -1, 51]),
        ("this_round", 0, [1, "take"]),
    ],
)
def test_a_view_that_no_game_could_give_is_called_damaged(part, key, value, monkeypatch):
    monkeypatch.setattr(sample, "_MOST_TRIES", 50)
    game = koloda.new("podkidnoy", seed=1)
    game.play(game.legal_moves()[0])
    packed = pack_view(game.view(0))
    packed[part][key] = value
    with watched(), pytest.raises(koloda.KolodaError, match="damaged"):
        unpack_view(game.rules, packed)
