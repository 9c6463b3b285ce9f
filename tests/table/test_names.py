"""Names stay visible, distinct and whole in any script."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from table.bench import Bench

from koloda.table.names import one_line

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def names_after(*names):
    table = Bench("akulina", people=1, players=len(names) + 1)
    for at, name in enumerate(names):
        table.send(f"guest {at}", "sit", name=name)
    return table.seats("name")[1:]


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800 \uffa0", "\u115f\u1160", "\u200b\ufe0f", "\u0301"]
)
def test_a_name_that_cannot_be_seen_is_no_name(name):
    assert names_after(name) == ["Player 2"]


@pytest.mark.parametrize("name", [FAMILY * 20, SCOTLAND, "می\u200cخواهم", "कृष्णा" * 5, "❤️", "🫨"])
def test_a_name_is_kept_whole_and_counted_as_it_is_read(name):
    assert names_after(name) == [name]


def test_a_name_cannot_turn_the_text_or_tower_over_it():
    assert names_after("\u202eSa\u3164sha\n", "x" + "\u0301" * 99) == ["Sasha", "x" + "\u0301" * 8]


@pytest.mark.parametrize("twin", ["Sasha", "SASHA", "Sаshа", "Ｓasha", "Sas\u200dha"])
def test_a_name_that_looks_like_another_gets_a_number(twin):
    assert names_after("Sasha", twin, "Sasha", "Masha") == [
        "Sasha",
        f"{twin} 2",
        "Sasha 3",
        "Masha",
    ]


def test_whoever_had_a_name_first_keeps_it():
    table = Bench("podkidnoy")
    table.deal()
    table.send("anna", "rename", name="Boris")
    table.send("boris", "rename", name="Boris")
    assert table.seats("name") == ["Boris 2", "Boris"]
    assert [seat["name"] for seat in table.seen_by("anna")["deal"]["seats"]] == ["Boris 2", "Boris"]


def test_a_bot_does_not_take_a_persons_name_in_either_language():
    assert Bench("podkidnoy", 1, players=2, name="Яга", start=True).seats("name")[1] == "Leshy"


def test_namesakes_that_were_stored_are_told_apart_at_the_next_deal():
    table = Bench("podkidnoy")
    seats = tuple(replace(seat, name="Sasha") for seat in table.state.lobby.seats)
    table.state = replace(table.state, lobby=replace(table.state.lobby, seats=seats))
    table.deal()
    assert table.seats("name") == ["Sasha", "Sasha 2"]


@settings(derandomize=True, max_examples=300)
@given(st.text(st.characters() | st.sampled_from("a \u200d\u0301\u3164\u202e\n👩")))
def test_any_text_becomes_one_printable_line(text):
    line = one_line(text)
    assert len(line.splitlines()) <= 1
    assert line == line.strip()
    assert not {*line} & {*"\u202e\u3164\0\x1b"}
