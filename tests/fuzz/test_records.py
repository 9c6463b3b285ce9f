"""Odd records, played on. A kernel checks no bounds, so all that loads must be sound."""

import json
import random
from pathlib import Path

import pytest
import tomli_w
from fuzz.fuzzing import edges, examples, made_of, read_or_refused, spoil, watched
from hypothesis import assume, given
from hypothesis import strategies as st
from playing import random_move

import koloda
from koloda import coach
from koloda.cards import deck_of
from koloda.engine.adapter import adapter_of
from koloda.engine.transport import pack_view, unpack_view
from koloda.study import replays
from koloda.table.core import coaching

SAMPLES = sorted((Path(__file__).parents[1] / "fixtures" / "records-1").glob("*.toml"))
SAMPLES += (Path(__file__).parents[1] / "fixtures" / "records-unseen").glob("*.toml")
PIECES = ['"', '"""', "[", "]", "{", "=", ".", "#", "\n", "\0", "\\u", " x 999999999", "(seat 99)"]
PIECES += [
    *("?", "/", "(", "draw ", "бито "),
    "-1",
    "1e999",
    "nan",
    "true",
    "1979-05-27",
    "[notes]\n",
    "[options]\n",
    "moves",
    "9" * 30,
]
wrong = edges | st.booleans() | st.floats() | st.sampled_from(["", "7H", "7H 7H", "auto", [], [[]]])


def odd_position(rules, players, chance, jokers):
    """From one card to all of them, however unevenly, with each key near its bounds."""
    places = adapter_of(rules).places
    deck = deck_of(52, jokers)
    pile = chance.sample(
        deck, chance.choice([len(deck), 52, 36, chance.randint(1, 52), players, 3])
    )
    if rules.name == "nine":  # only cards joined to a nine can be on the table
        reach = {suit: range(chance.randint(0, 9), chance.randint(6, 13)) for suit in "CDHS"}
        laid = [c for c in deck if 7 in reach[c.suit] and c.code // 4 in reach[c.suit]]
        fields = {"table": laid if chance.random() < 0.6 else []}
        pile = [card for card in pile if card not in fields["table"]]
    else:
        fields = {place: [] for place in places if chance.random() < 0.5}
    hands = [[] for _ in range(players)]
    heaps = [*hands, *(heap for heap in fields.values() if not heap and rules.name != "nine")]
    weights = [chance.choice([0.001, 1, 1, 1, 30]) for _ in heaps]
    for number, card in enumerate(pile):
        one_each = number < players and fields.get("pack") is not None
        (hands[number] if one_each else chance.choices(heaps, weights)[0]).append(card)
    empty = [seat for seat, hand in enumerate(hands) if not hand]
    gone = chance.sample(empty, chance.randint(0, len(empty)))
    maybe = {
        "leader": chance.randrange(players),
        "out": chance.choice([gone, [gone] if gone else []]),
        "round": chance.choice([1, 9_999, 10_000, 100_000]),
        "stalled": chance.random() < 0.1,
        "takes_in_a_row": chance.choice([1, 98, 99, 100]),
        "opening_pulls": chance.randint(0, players),
        "hidden": [card for card in fields.get("table", ()) if chance.random() < 0.5],
    }
    keys = adapter_of(rules).setup_keys
    fields |= {key: value for key, value in maybe.items() if key in keys and chance.random() < 0.4}
    if "trump" in keys and not fields.get("pack"):
        fields["trump"] = chance.choice("CDHS")
    if "laid_by" in keys:
        fields["laid_by"] = [chance.randrange(players) for _ in fields.get("table", ())]
    return fields | {"hands": hands}


@st.composite
def odd_records(draw, name):
    rules, chance = koloda.rules(name), random.Random(draw(st.integers(0, 2**32)))
    players = chance.choice([rules.players[0], rules.players[-1], chance.choice(rules.players)])
    fields = {"game": name, "players": players, "seed": chance.randrange(100)}
    fields |= {o.name: chance.choice(o.values) for o in rules.options if chance.random() < 0.5}
    if chance.random() < 0.8:
        fields |= odd_position(rules, players, chance, fields.get("jokers", False))
        fields.pop("cards", None)
    else:
        size = fields.pop("cards", chance.choice([36, 52, chance.randint(1, 52)]))
        deck = deck_of(52 if size == "auto" else size, fields.get("jokers", False))
        fields |= {"deck": chance.sample(deck, len(deck)), "dealer": chance.randrange(players)}
    fields = json.loads(json.dumps(fields))
    if draw(st.integers(0, 3)) == 3:
        key = draw(st.sampled_from([*fields, *adapter_of(rules).setup_keys, "dealer", "moves"]))
        fields[key] = spoil(draw, fields.get(key), wrong)
    return tomli_w.dumps(fields)


def look_everywhere(game, chance):
    seat = chance.choice([None, game.turn, chance.randrange(game.players)])
    view, held = game.view(seat), [card for hand in game.hands for card in hand]
    assert len(set(held)) == len(held) == sum(view.counts)
    assert view.draw("ru") and all(happened.say("ru") for happened in view.events()[-20:])
    assert view.sample(seed=1).view(seat) == view
    assert unpack_view(game.rules, json.loads(json.dumps(pack_view(view)))) == view
    if game.turn is not None:
        level = chance.choice(koloda.LEVELS)
        own = game.view(game.turn)
        assert koloda.bot(level, seed=1, work=200).choose(own) in own.legal_moves()


def play_on(game, chance):
    with watched():
        for _ in range(3):
            look_everywhere(game, chance)
            if game.result:
                break
            for _ in range(chance.choice([1, 3, 10, 60])):
                if game.result is None:
                    random_move(game, chance)
        assert koloda.load(game.record()).view(0) == game.view(0)


@pytest.mark.parametrize("name", koloda.GAMES)
def test_an_odd_record_is_refused_or_can_be_played_on(name):
    loaded = []

    @examples(24)
    @given(odd_records(name))
    def load(record):
        if game := read_or_refused(koloda.load, record):
            loaded.append(record)
            play_on(game, random.Random(record))

    load()
    assert len(loaded) >= 6


@examples(6)
@given(st.sampled_from(koloda.GAMES).flatmap(odd_records))
def test_an_odd_upload_is_replayed_played_on_and_reviewed(record):
    game, chance = read_or_refused(koloda.load, record), random.Random(record)
    assume(game)
    for _ in range(chance.randrange(3)):
        if game.result is None:
            random_move(game, chance)
    record, seat = game.record(), chance.randrange(game.players)
    assert json.dumps(replays.page(record.encode(), 0, seat, True, "ru"))
    read_or_refused(coaching.start_from, record, len(game.moves), seat)
    if coach.covers(game.name):
        with watched():
            assert json.dumps(koloda.review(game).to_dict("ru"), allow_nan=False)
            if game.result is None:
                assert koloda.hint(game.view(game.turn)).to_dict()["move"] in game.legal_moves()


@examples(60)
@given(
    sample=st.sampled_from([path.read_text(encoding="utf-8") for path in SAMPLES]),
    edits=st.lists(
        st.tuples(st.integers(0, 900), st.integers(0, 6), made_of(PIECES, 2)), max_size=3
    ),
    encoding=st.sampled_from(["utf-8", "utf-16", "utf-16-be", "cp1251"]),
    noise=st.just(b"") | st.binary(max_size=3),
)
def test_a_damaged_file_is_refused_or_read_as_a_game(sample, edits, encoding, noise):
    for at, cut, put in edits:
        at %= len(sample) + 1
        sample = sample[:at] + put + sample[at + cut :]
    if game := read_or_refused(koloda.load, sample.encode(encoding, "replace") + noise):
        assert koloda.load(game.record()).hands == game.hands


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"transfer = [0x{'f' * 5000}]", "a number thousands of digits long"),
        (f"notes = {{a = {'[' * 250}{']' * 250}}}", "nested more than 200 levels"),
        (f"dealer = {('{' + 'a.' * 90 + 'a = ') * 30}1{'}' * 30}", "nested more than 200 levels"),
        ("".join(f"notes.n{n}{'.a' * 90} = 1\n" for n in range(200)), "too many dots"),
        # Normalised in one piece, these would take minutes.
        (f"moves = 'a{chr(0x301) * 10**5}{chr(0x316) * 10**5}'", "is not a card or a move"),
    ],
    ids=["number", "lists", "tables", "keys", "accents"],
)
def test_what_python_would_choke_on_is_refused(line, said):
    with watched(), pytest.raises(koloda.KolodaError, match=said):
        koloda.load(f"game = 'durak'\nseed = 1\n{line}")


def test_the_deepest_notes_can_be_copied():
    game = koloda.load(f"game = 'durak'\nseed = 1\nnotes = {{a = {'[' * 198}{']' * 198}}}")
    assert koloda.load(game.copy().record()).notes == game.notes
