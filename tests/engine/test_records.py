import contextlib
import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import finish, hands

import koloda
from koloda import IllegalMoveError, KolodaError, RecordError, UnreadableError

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "records-1"

TYPED = """\
# Вечер у бабушки
game = "Подкидной дурак"
transfer = true
hands = ["7ч 7т Кб Тб 6б", "7б 9ч Тт"]
trump = "пики"
leader = 0
moves = \"\"\"
7ч, 7т (место 0)  # сразу две
перевожу 7б
беру
\"\"\"
"""
TYPED_MOVES = ((0, "7H"), (0, "7C"), (1, "transfer 7D"), (0, "take"))


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.toml")), ids=lambda path: path.stem)
def test_a_record_of_format_1_opens_whole(path):
    game = koloda.load(path)
    expected = json.loads((FORMAT_1 / "endings.json").read_text())[path.stem]
    assert [hands(game), game.result and game.result.to_dict(), len(game.moves)] == expected
    assert game.record() == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        TYPED,
        "\ufeff" + TYPED,
        TYPED.upper(),
        f"```toml\n{TYPED}```\n",
        unicodedata.normalize("NFD", TYPED),
        TYPED.replace("leader = 0", 'leader = "0"'),
        TYPED.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        TYPED.replace("\n", "\r"),
        TYPED.replace('"пики"', "«пики»").replace("leader = 0", "leader\xa0= 0"),
        *(TYPED.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")),
    ],
    ids=range(14),
)
def test_a_record_saved_from_any_editor_loads(saved):
    assert koloda.load(saved).moves == TYPED_MOVES


def test_moves_can_be_a_list_and_options_a_table():
    text = 'game="war"\nseed=1\nmoves=["flip", "flip x 3"]\n[options]\nface_down=2'
    game = koloda.load(text)
    assert (len(game.moves), game.options["face_down"]) == (4, 2)


def test_a_long_game_of_drunkard_is_one_line():
    game = finish(koloda.new("drunkard", seed=1))
    assert f'"""\nflip x {len(game.moves)}\n"""' in game.record()


def test_notes_are_kept_as_they_were_given():
    game = koloda.new("nine")
    game.notes = {"Names": ['"""\nseed = TRUE', "«Маша»\x1b"], "score": {"wins": [1, 2]}}
    assert koloda.load(game.record()).notes == game.notes


@pytest.mark.parametrize(
    ("old", "new", "kind", "reason"),
    [
        ("беру", "Кб", IllegalMoveError, "move 4: cannot play K♦: K♦ does not beat 7♥"),
        ("беру", "берру", UnreadableError, "move 4: 'берру' is not a card or a move"),
        ("место 0", "место 9", KolodaError, "move 2: cannot play 7♣: seat must be"),
        ("беру", "беру x 999999999", IllegalMoveError, "move 5"),
        ("беру", "беру x 0", UnreadableError, "move 5"),
        (
            "transfer",
            "format = 2\ntransfer",
            RecordError,
            "format 2, and this Koloda reads up to 1",
        ),
        ("transfer", 'format = "one"\ntransfer', RecordError, "format must be a version number"),
        ("moves", "mvoes", RecordError, "Did you mean moves?"),
        ("leader = 0", "leader = 0\nLEADER = 1", RecordError, "gives 'LEADER' twice"),
        ("leader = 0", "leader = ", RecordError, "line 6"),
        ("leader = 0", 'deck = "7H"', RecordError, "either a deck or hands"),
        ("leader = 0", "x = " + "[" * 5000, RecordError, "nested more than 200 levels"),
        ("leader = 0", "a." * 50_000 + "a = 1", RecordError, "line 6"),
        ("leader = 0", '"=".' * 50_000 + "a = 1", RecordError, "line 6"),
        ("leader = 0", "seed = " + "9" * 5000, RecordError, "thousands of digits"),
        ('game = "Подкидной дурак"', "", RecordError, "does not name its game"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_in_a_record_is_named(old, new, kind, reason):
    with pytest.raises(kind) as refused:
        koloda.load(TYPED.replace(old, new))
    assert reason in str(refused.value)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("", "not a record"),
        ("game", "not a record"),
        ("game: durak", "takes an equals sign"),
        ('game = "nine"', "needs a deck, a seed or hands"),
        ("saved.toml", "that is a file's name"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\xd8\xd8", "not text"),
        (Path("no such file"), "cannot read"),
        (None, "expected text"),
    ],
)
def test_what_is_no_record_is_refused(record, reason):
    with pytest.raises(RecordError, match=reason):
        koloda.load(record)


def test_a_record_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "large.toml"
    path.write_bytes(b"#" * (8 * 2**20 + 1))
    with pytest.raises(RecordError, match="8 MiB at most"):
        koloda.load(path)


VALUES = st.recursive(
    st.sampled_from(
        ["0", "1", "-1", "99", "true", "1.5", '""', '"7H"', '"AS KS"', '"S"', "{}", "2020-01-01"]
    ),
    lambda inner: st.lists(inner, max_size=4).map(lambda items: f"[{', '.join(items)}]"),
    max_leaves=5,
)
KEYS = (
    "format players dealer seed deck hands moves notes options cards pack trump table discard out"
)
KEYS += " leader round stalled takes_in_a_row opening_pulls laid_by hidden transfer game"


@settings(derandomize=True, deadline=None, max_examples=600, database=None)
@given(
    st.sampled_from(koloda.GAMES),
    st.booleans(),
    st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=3),
)
def test_any_value_under_any_key_loads_or_is_clearly_refused(name, from_position, changed):
    fields = {"game": f'"{name}"', "seed": "1"}
    if from_position:
        fields["hands"] = '["7C 9C", "8C", "10C"]'
    with contextlib.suppress(KolodaError):
        game = koloda.load("\n".join(f"{k} = {v}" for k, v in (fields | changed).items()))
        assert koloda.load(game.record()).view(0) == game.view(0)
