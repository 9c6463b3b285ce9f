"""Cards and moves as people type them."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import koloda
from koloda import AmbiguousError, Card, Move, UnreadableError
from koloda.cards import CARDS

SPELLINGS = {
    "10D": ["10d", " 10 D ", "10♦", "♦10", "10♢", "10♦️", "td", "D10", "10б", "10 бубен", "１０ｄ"],
    "QH": ["Qh", "♥Q", "Дч", "д♥", "дама червей", "червонная дама", "Queen of Hearts", "🂽", "Q❤️"],
    "JS": ["Вп", "В♠️", "валет пик", "валетом пик", "пиковый валет", "jack of spades", "🂫", "J-S"],
    "KC": ["Кт", "Кк", "Kс", "Кс", "К♧", "король крестей", "трефовый король", "the king of clubs"],
    "AC": ["Тт", "Тк", "Т♣", "А♣", "туз треф", "ACE OF CLUBS", "🃑"],
    "7H": ["7н", "семёрка черви", "семерку червей", "seven of hearts", "7\u00a0h", "\ufeff7h"],
}


@pytest.mark.parametrize(("text", "card"), [(t, c) for c, ts in SPELLINGS.items() for t in ts])
def test_a_card_is_read_however_it_is_written(text, card):
    assert Card(text) == Move(text) == card


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_whatever_koloda_prints_can_be_typed_back(lang):
    moves = [*CARDS, "take", "pass", "done", "swap", "flip", "pull 12", "transfer AS"]
    assert [Move(Move(move).say(lang)) for move in moves] == moves


@pytest.mark.parametrize("text", ["Tч", "Тh", "T пик", "Т of spades", "sТ", "Тс"])
def test_a_t_with_a_suit_in_the_other_alphabet_could_be_a_ten_or_an_ace(text):
    with pytest.raises(AmbiguousError, match=r"is it 10. or A."):
        Card(text)


@pytest.mark.parametrize(
    "text", ["", " ", "1H", "12S", "S100", "KK", "8Z", "♥", "7", "7H 8H", "🂬", 7, None]
)
def test_what_is_not_a_card_is_unreadable(text):
    with pytest.raises(UnreadableError):
        Card(text)


@pytest.mark.parametrize(
    ("joker", "spellings"),
    [
        ("BJ", "BJ|bj|JB|black joker|the Black Joker|joker (black)|🃏|ЧДж|ч дж|чёрный джокер"),
        ("BJ", "черного джокера|джокер чёрный|джокер ч|чёрным джокером"),
        ("RJ", "RJ|jr|red-joker|Joker red|🂿|КДж|красный джокер|цветной джокер|джокер красный"),
    ],
)
def test_a_joker_is_read_as_people_type_it(joker, spellings):
    for typed in spellings.split("|"):
        assert koloda.read_cards(f"JH {typed}, ЧД кд") == ("JH", joker, "QH", "QC"), typed
    assert all(koloda.Card(koloda.Card(joker).say(lang)) == joker for lang in ("en", "ru"))


@pytest.mark.parametrize("typed", ["7H Joker", "джокер 7ч", "🃟"])
def test_a_joker_without_its_colour_is_asked_about(typed):
    with pytest.raises(UnreadableError, match="which joker"):
        koloda.read_cards(typed)


@pytest.mark.parametrize(
    "text",
    ["8C 10D KS", "8c,10d,ks", "8C; 10D; KS", "8♣10♦K♠", "8C10DKS", "♣8 ♦10 ♠K",
     "8C\t10D\r\nKS\r\n",
     "восьмёрка треф, десятка бубен и король пик", "8 c 10 d k s", ["8c", "10♦", "Кп"]],
)  # fmt: skip
def test_a_list_of_cards_takes_any_separator_or_none(text):
    assert koloda.read_cards(text) == ("8C", "10D", "KS")


def test_the_word_that_cannot_be_read_is_named():
    with pytest.raises(UnreadableError, match="'11D' is not a card"):
        koloda.read_cards("8C 11D KS")


@pytest.mark.parametrize(
    ("text", "move"),
    [("TAKE", "take"), ("Беру", "take"), ("бито", "pass"), ("всё", "done"), ("тяну 2", "pull 2"),
     ("pull2", "pull 2"), ("перевод 8п", "transfer 8S"), ("крою дамой пик", "QS")],
)  # fmt: skip
def test_a_move_is_read_in_either_language(text, move):
    assert Move(text) == move


@pytest.mark.parametrize("text", ["pull", "transfer", "перевожу"])
def test_half_a_move_is_ambiguous(text):
    with pytest.raises(AmbiguousError):
        Move(text)


def test_cards_sort_by_rank_and_then_by_suit():
    assert sorted(koloda.read_cards("AC 10S 9H 10C")) == ["9H", "10C", "10S", "AC"]


def test_a_refusal_quotes_little_and_no_control_characters():
    with pytest.raises(UnreadableError) as refused:
        Move("\x1b[31m" + "x" * 3000)
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 100


def test_text_past_the_limit_is_refused():
    with pytest.raises(UnreadableError, match="longer than 4000"):
        koloda.read_cards("7H " * 10**6)


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.text() | st.text("0179jqTТтпчsh♠️ ,pullтяну"))
def test_any_text_is_read_or_clearly_refused(text):
    with contextlib.suppress(UnreadableError, AmbiguousError):
        moves = koloda.read_moves(text)
        assert koloda.read_moves(", ".join(moves)) == moves
