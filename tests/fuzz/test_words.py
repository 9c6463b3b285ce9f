"""Cards, moves and options as people type them."""

import unicodedata

import pytest
from fuzz.fuzzing import anything, examples, made_of, read_or_refused
from hypothesis import given
from hypothesis import strategies as st

import koloda
from koloda import cards, moves

GAPS = [
    " ",
    ",",
    "-",
    "_",
    " of ",
    "the ",
    " и ",
    ":",
    "#",
    "№",
    "\n",
    "\ufe0f",
    "İ",
    "ﷺ",
    "🂡",
    "🃏",
]
typed = st.lists(
    st.tuples(
        st.sampled_from(["", *moves._SPELLINGS]),
        made_of(GAPS, 1),
        st.sampled_from([*cards._RANK_WORDS, "", "0", "53", "１０", "٣"]),
        made_of(GAPS, 1),
        st.sampled_from([*cards._SUIT_WORDS, ""]),
        made_of(GAPS, 1),
    ).map("".join),
    max_size=2,
).map(" ".join)
given_as_text = typed | typed.map(str.upper) | anything


@examples(80)
@given(given_as_text)
def test_cards_and_moves_are_read_as_what_they_would_be_written_as(text):
    for read in (cards.read_card, moves.read_move):
        if found := read_or_refused(read, text):
            assert read(found.say("ru")) is read(found.say("en")) is found
    for read in (cards.read_cards, moves.read_moves):
        if found := read_or_refused(read, text):
            assert read(", ".join(one.say("ru") for one in found)) == found
    assert read_or_refused(cards.read_suit, text) in (None, *cards.SUITS)


@pytest.mark.parametrize("shift", range(12))
def test_a_letter_and_its_accent_stay_together_in_long_text(shift):
    text = "." * shift + unicodedata.normalize("NFD", "шестёрка червей, ") * 40
    assert cards.read_cards(text) == ("6H",) * 40


@examples(50)
@given(st.sampled_from([o for g in koloda.GAMES for o in koloda.rules(g).options]), given_as_text)
def test_an_option_is_one_of_its_values_or_refused(option, value):
    found = read_or_refused(option.read, value)
    assert found is None or (type(found), found) in [(type(v), v) for v in option.values]
    assert read_or_refused(koloda.rules, value) in (None, *map(koloda.rules, koloda.GAMES))
