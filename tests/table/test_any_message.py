import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table.bench import PEOPLE, Bench

import koloda
from koloda.table.errors import Refusal
from koloda.table.protocol import codec, requests

seeded = settings(derandomize=True, deadline=None, database=None)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
FIELDS = sorted({name for kind in codec.REQUESTS.values() for name in kind.__struct_fields__})
CHANGES = [name for name, kind in codec.REQUESTS.items() if issubclass(kind, requests.Change)]


@settings(seeded, max_examples=300)
@given(st.sampled_from(sorted(codec.REQUESTS)), st.dictionaries(st.sampled_from(FIELDS), anything))
def test_any_json_is_read_or_refused_in_plain_words(kind, fields):
    try:
        codec.read_request(codec.parse(json.dumps({"type": kind, "id": "1"} | fields)))
    except Refusal as refusal:
        assert refusal.code == "malformed"
        assert all(refusal.to_dict(lang)["text"].isprintable() for lang in ("en", "ru"))


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 4000, b"\xff\xfe\x00", '{"a":' + "9" * 5000])
def test_what_is_not_a_json_object_is_refused(text):
    with pytest.raises(Refusal, match=r"not_json|nesting"):
        codec.parse(text)


def snapshot(state):
    stored = codec.encode((state.lobby, state.score, state.deal, state.progress))
    return stored, state.game.moves, state.game.hands, dict(state.game.notes)


def any_message(table, chance):
    """Well formed, and often sensible."""
    deal, who = table.state.deal, chance.choice(PEOPLE[:4])
    rare = ["give_up", "leave", "seat", "setup", "stand_in", "forward"]
    kind = chance.choice(["move"] * 60 + [k for k in CHANGES if k not in rare] * 2 + rare)
    seat = next(iter(deal.seats_of(who)), None)
    view = table.game.view(seat)
    moves = view.legal_moves() + view.early_moves() or ["pass", "7H", "pull 3"]
    attacks = [pair["attack"] for pair in view.table["pairs"]] if view.rules.has_fool else []
    fields = {
        "moves": chance.choices(moves, k=chance.choice([1, 1, 1, 2, 3])),
        "on": chance.choice([None, *attacks]) if kind == "move" else chance.random() < 0.5,
        "mode": chance.choice(["off", "auto"]),
        "name": "",
        "other": chance.randrange(5),
        "bot": chance.choice([None, "random"]),
        "strict": chance.random() < 0.5,
        "players": chance.randrange(2, 6),
    }
    if kind in ("seat", "swap_seats", "host") or chance.random() < 0.1:
        fields["seat"] = chance.randrange(5)
    return who, kind, fields


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *[(game, {}) for game in koloda.GAMES],
        ("podkidnoy", {"transfer": True}),
        ("prostoy", {"takes": "unbeaten"}),
    ],
)
@settings(seeded, max_examples=3)
@given(chance=st.randoms(use_true_random=True))
def test_a_table_outlasts_whatever_its_people_try(game, options, chance):
    table = Bench(game, people=3, players=4, options=options)
    table.deal()
    for _ in range(400):
        who, kind, fields = any_message(table, chance)
        before, held = table.state, snapshot(table.state)
        try:
            table.send(who, kind, **fields)
        except Refusal as refusal:
            assert refusal.to_dict("ru")["text"]
        while table.step and (table.game is None or chance.random() < 0.4):
            table.wait()
        assert snapshot(before) == held  # since the core is pure
        deal = table.seen_by(who)["deal"]
        assert {held["move"] for held in deal["waiting"]} <= set(deal["view"]["hand"])
        if not (table.step or deal["outcome"]):  # then it waits for someone who knows it
            owner = table.state.deal.seats[table.game.turn].owner
            assert table.game.turn in table.seen_by(owner)["deal"]["asked"]
