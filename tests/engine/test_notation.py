"""Records as people write them."""

import random
import re

import pytest
from playing import random_move

import koloda
from koloda import AmbiguousError, IllegalMoveError, RecordError, UnreadableError

TWO = 'game = "durak"\nhands = ["7H 7C 9D KS", "8H 9C 10D QS"]\ntrump = "S"\nleader = 0\n'
THREE = (
    'game = "durak"\nhands = ["7H 7C KS", "8H 9C 10D QS", "7D 8C AD"]\ntrump = "S"\nleader = 0\n'
)
PROSTOY = 'game = "prostoy"\nhands = ["7H 7C 9D KS", "8H 9C 10D QS"]\ntrump = "S"\nleader = 0\n'
NINE = 'game = "nine"\nhands = ["9C 10C 7C", "QC KC", "8C JC"]\n'
NAMES = '\n[notes]\nnames = ["Маша", "Petya"]'


def moves_of(start, moves, notes=""):
    """As Koloda would write them."""
    record = koloda.load(f'{start}moves = """{moves}"""{notes}').record()
    return " ".join(re.search(r'(?s)moves = """(.*?)"""', record)[1].replace(",", "").split())


@pytest.mark.parametrize(
    "moves",
    [
        *(f"7H{link}8H" for link in ("/", "-", ":", ">", "->", "→", "x", " x ", " - ", "|", " — ")),
        *("7♥/8♥", "7ч/8ч", "7H(8H)", "(7H, 8H)", "[7H 8H]", "8H/7H", "8H on 7H", "8ч на 7ч"),
        *("7H, 8H beats 7H", "7H; beat 7H with 8H", "7H beaten by 8H", "7ч, бью 7ч 8ч"),
        *("1. 7H 8H", "1) 7H/8H", "Bout 1: 7H 8H", "Кон 1. 7ч 8ч", "1-й ход: 7 ч, 8 ч"),
        *("7H! 8H?!", "7H {the lowest} 8H", "7H (a mistake) 8H // at last", "7ч [зря] 8ч"),
        *("A: 7H\nB: 8H", "Sasha: 7H, Dasha: 8H", "Игрок 1: 7ч\nИгрок 2: 8ч", "- 7H\n- 8H"),
        "Sasha leads 7♥\nDasha beats 7♥ with 8♥",
        "Seat 0 attacks with the seven of hearts, then seat 1 defends with 8H",
        "Я хожу семёркой червей, он бьёт восьмёркой червей.",
        *("7H, pass, 8H", "7H vs 8H", "7H is beaten by 8H", "7H /* low */ 8H", "7hx8h"),
    ],
)
def test_a_card_and_its_cover(moves):
    assert moves_of(TWO, moves) == "7H 8H"


@pytest.mark.parametrize(
    ("moves", "means"),
    [
        ("7H 7C, 8H 9C", "7H 7C (seat 0) 8H 9C"),
        ("7H 7C, 9C 8H", "7H 7C (seat 0) 8H 9C"),
        ("7H 7C - 9C 8H", "7H 7C (seat 0) 8H 9C"),
        ("7H+7C/8H+9C", "7H 7C (seat 0) 8H 9C"),
        ("7H 7C, 9C on 7C, 8H on 7H", "7H 7C (seat 0) 8H 9C"),
        ("7H 7C, QS 8H", "7H 7C (seat 0) 8H QS"),
        ("7H 7C, 9C, take", "7C 7H (seat 0) 9C take"),
        ("7H/_ 7C/9C", "7C 7H (seat 0) 9C"),
        ("7H 7C 9C 9D 10D 8H", "7C 7H (seat 0) 9C 9D (seat 0) 8H 10D"),
        ("7H/8H 7C/9C", "7H 8H 7C 9C"),
        ("7H-8H-7C-9C", "7H 8H 7C 9C"),
        ("7H 8H, 9C", "7H 8H pass 9C"),
        ("7H/8H бито\n9C/KS", "7H 8H pass 9C KS"),
        ("7H/8H, pass, pass, 9C", "7H 8H pass 9C"),
        ("7H/8H, end of turn", "7H 8H pass"),
        ("7H/8H done 9C", "7H 8H pass 9C"),
        ("7H take, 9D", "7H take pass 9D"),
        ("7H/taken 9D", "7H take pass 9D"),
        ("7H take 7C", "7H take 7C"),
        ("7H take 7C 9C", "7H take pass 7C 9C"),
        ("7ч берёт, вдогонку 7т, забрал", "7H take 7C pass"),
        ("7H 7C, picks up 7H 7C\n9D", "7H 7C (seat 0) take pass 9D"),
        ("7H/8H 7C/9C 9D/10D, QS/KS, бито. Ничья", "7H 8H 7C 9C 9D 10D pass QS KS"),
    ],
)
def test_a_bout_is_read_as_a_person_would_read_it(moves, means):
    assert moves_of(TWO, moves) == means


@pytest.mark.parametrize(
    ("start", "moves", "means"),
    [
        (THREE, "7H/8H 8C/9C", "7H 8H pass 8C 9C"),
        (THREE, "7H/8H бито 9C", "7H 8H pass pass 9C"),
        (THREE, "7H 7D, 8H 10D", "7H 8H pass 7D 10D"),
        (THREE, "7H 7D, 10D 8H", "7H 8H pass 7D 10D"),
        (THREE, "7H take, 7D KS", "7H take pass pass 7D KS"),
        (THREE, "7H 8H бито", "7H 8H pass"),  # as it was always read
        (PROSTOY, "7H 8H бито 9C", "7H done 8H 9C"),
        (PROSTOY, "7H 7C 9D, 10D 8H 9C", "7H 7C 9D done 8H 9C 10D"),
        (PROSTOY, "7H/8H 7C/9C 9D/10D", "7H 7C 9D done 8H 9C 10D"),
        (PROSTOY, "7H/8H QS/KS", "7H done 8H QS done KS"),
        (PROSTOY + 'takes = "unbeaten"\n', "7H/8H 7C/taken 9D/10D", "7H 7C 9D done 8H take 10D"),
        (NINE, "9C 8C 10C JC", "9C pass 8C 10C pass JC"),
        (TWO.replace("10D", "7D") + "transfer = true\n", "7H 7D take", "7H transfer 7D take"),
        (TWO + 'pack = "6C 6D 6H AC AS"\n', "7ч/8ч, взял из колоды 6т 6б 6ч", "7H 8H pass"),
        (TWO + 'pack = "6C 6D 6H AC AS"\n', "7H/8H, draws 6C 6D 6H", "7H 8H pass"),
    ],
)
def test_other_tables(start, moves, means):
    assert moves_of(start, moves) == means


def test_a_name_from_the_notes_says_whose_move_it_is():
    assert moves_of(TWO, "маша 7H, Petya 8H", NAMES) == "7H 8H"
    with pytest.raises(IllegalMoveError, match="move 1"):
        moves_of(TWO, "Petya: 7H", NAMES)


@pytest.mark.parametrize(
    ("moves", "kind", "reason"),
    [
        ("7H 9C", IllegalMoveError, "move 2: cannot play 9♣: 9♣ does not beat 7♥"),
        ("7H/9C", IllegalMoveError, "9♣ does not beat 7♥"),
        ("7H 7C, 9C on 7H", IllegalMoveError, "9♣ does not beat 7♥"),
        ("7H/QS 7C 8H", IllegalMoveError, "move 4: cannot play 8♥: 8♥ does not beat 7♣"),
        ("7H 9D", IllegalMoveError, "move 2"),
        ("8H 7H", IllegalMoveError, "move 1"),
        ("pass 7H", IllegalMoveError, "move 1"),
        ("7H pass", IllegalMoveError, "move 2: cannot play pass"),
        ("7H pass 7C", IllegalMoveError, "move 2: cannot play pass"),
        ("7H/8H\nPetya is the fool", IllegalMoveError, "the game is not over"),
        ("7H/8H draw AS", IllegalMoveError, "did not bring A♠"),
        ("7H/8H 7Z", UnreadableError, "move 3: '7Z' is not a card"),
        ("7H/8H (seat one)", UnreadableError, "move 3"),
        ("7H {8H", UnreadableError, "move 2"),
        ("7H/?", UnreadableError, "name it in place of ?"),
        ("7H 8H -- a comment", UnreadableError, "'comment' is not a card or a move; if it is a"),
        ("7ч 8ч в конце", UnreadableError, "'конце' is not a card or a move"),
        ("7H ?", UnreadableError, "name it in place of ?"),
        ("7H/8H pass x 999999999", IllegalMoveError, "move 6"),
    ],
)
def test_no_reading_excuses_a_wrong_move(moves, kind, reason):
    with pytest.raises(kind) as refused:
        moves_of(TWO, moves)
    assert reason in str(refused.value)


def test_two_readings_are_both_told():
    with pytest.raises(
        AmbiguousError, match=r"7♦ by seat 2 in round 1, or 7♦ by seat 2 in round 2"
    ):
        moves_of(THREE, "7H take, 7D")


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("durak", {}),
        ("durak", {"players": 4, "transfer": True, "jokers": True}),
        ("prostoy", {"players": 3}),
        ("nine", {}),
    ],
)
def test_a_whole_game_needs_neither_its_passes_nor_its_seats(name, table):
    for seed in range(3):
        game, bot = koloda.new(name, seed=seed, **table), koloda.bot("casual", seed)
        while game.turn is not None:
            game.play(bot.choose(game.view(game.turn)))
        head, moves, _ = game.record().split('"""')
        lines = [re.sub(r"pass,?|done,?| \(seat \d\)", "", line) for line in moves.splitlines()]
        closed = "".join(f"{line}{' бито' * ('take' in line)}\n" for line in lines)
        assert koloda.load(f'{head}"""{closed}\nконец"""').hands == game.hands


def test_what_koloda_wrote_is_never_read_in_another_way():
    game, chance = koloda.new("durak", 3, seed=1, transfer=True), random.Random(1)
    while game.turn is not None:
        random_move(game, chance)
    assert koloda.load(game.record().replace('"""\n', '"""\n{loosely} ', 1)).moves == game.moves


def test_moves_below_the_notes_are_played():
    game = koloda.load(TWO + '[notes]\nevent = "Sunday"\nmoves = "7H 8H"')
    assert (len(game.moves), game.notes) == (2, {"event": "Sunday"})


@pytest.mark.parametrize(
    ("below", "reason"),
    [
        ('moves = "8H"', "line 7 of the record: there are moves both above and below"),
        ("transfer = true", "line 7 of the record: transfer stands below"),
        ('pack = "6C AS"', "pack stands below"),
    ],
)
def test_no_other_part_is_taken_for_a_note(below, reason):
    with pytest.raises(RecordError, match=reason):
        koloda.load(f'{TWO}moves = "7H"\n[notes]\n{below}')


def test_a_note_may_share_a_key_s_name():
    notes = {"players": ["Masha", "Petya"], "dealer": "Masha", "table": 4, "moves": "well played"}
    typed = "\n".join(f"{key} = {value!r}" for key, value in notes.items())
    game = koloda.load(f'{TWO}moves = "7H"\n[notes]\n{typed}')
    assert game.notes == notes
    game.notes |= {"transfer": True, "seed": 3}
    assert koloda.load(game.record()).notes == game.notes


@pytest.mark.parametrize(
    ("old", "new", "line", "cure"),
    [
        ('"durak"', "podkidnoy", 1, 'game = "podkidnoy"'),
        ('"durak"', "дурак  # мой", 1, 'game = "дурак"'),
        ('game = "durak"', "game: durak", 1, 'game = "durak"'),
        ('"durak"', '"durak', 1, 'game = "durak"'),
        ('", "', '" "', 2, '["7H 7C", "8H 9C"]'),
        ('QS"]', 'QS"', 2, '["7H 7C", "8H 9C"]'),
        ('["7H 7C 9D KS", "8H 9C 10D QS"]', '"7H", "8H"', 2, "square brackets"),
        ("trump", "козырь", 3, "Latin letters"),
        ("leader = 0", "leader =", 4, "has no value"),
        ("leader = 0", 'trump = "S"', 4, "once already"),
        ("leader = 0", "moves = 7H 8H", 4, 'moves = "7H 8H"'),
        ("leader = 0", 'moves = "7H\n8H"', 4, '"""'),
        ("leader = 0", 'moves = """\n7H\n8H', 4, '"""'),
        ("leader = 0", 'moves = "7H\\8H"', 4, "backslash"),
        ("leader = 0", 'moves = "7H", leader = 0', 4, "its own line"),
        ("leader = 0", "leader = 0\n7H 8H", 5, "belongs to no key"),
        ("leader = 0", "[notes", 4, "[notes]"),
    ],
)
def test_a_slip_gets_its_line_and_its_cure(old, new, line, cure):
    with pytest.raises(RecordError) as refused:
        koloda.load(TWO.replace(old, new))
    assert str(refused.value).startswith(f"line {line} of") and cure in str(refused.value)
    assert refused.value.say("ru").startswith(f"строка {line} записи")


ENCODINGS = ("utf-8", "utf-8-sig", "cp1251", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


@pytest.mark.parametrize(
    "note",
    [
        "",
        "я",
        "Ёж",
        "7ч Тб Кп",
        "«№1» — ±",
        "7♥/8♥ ♠♣♦",
        "🃏",
        "♦××→♣♠×♣",
        "→♣♠" * 70,
        "ҐїЂЉ",
        "José 李",
        "да " * 999,
    ],
)
def test_every_released_encoding_is_read_however_short_the_text(note):
    for text in (f'game="war"\nseed=1\nnotes.a="{note}"{end}' for end in ("", "\n")):
        for encoding in ENCODINGS:
            if text.encode(encoding, "replace").decode(encoding) == text:
                assert koloda.load(text.encode(encoding)).notes == {"a": note}, encoding
