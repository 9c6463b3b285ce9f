"""Cards, and how people write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Self

from koloda.errors import AmbiguousError, KolodaError, UnreadableError, quoted

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
GLYPHS = dict(zip(SUITS, "♣♦♥♠", strict=True))
JOKER = "Joker"  # their rank, above the ace
LONGEST_TEXT = 4_000  # a deck of 52 spelt out in words takes about a quarter of this

_RUSSIAN_INDEX = {"J": "В", "Q": "Д", "K": "К", "A": "Т"}
_RUSSIAN_JOKERS = {"BJ": "ЧДж", "RJ": "КДж"}


class Card(str):
    """A card. It is its own name, such as "10H" or "RJ", and sorts by rank, then suit."""

    rank: str
    rank_number: int  # 2 to 10, then 11 for a jack up to 14 for an ace, and 15 for a joker
    suit: str  # empty for a joker
    code: int  # rank * 4 + suit, counted from the two of clubs: the card's bit in a kernel

    def __new__(cls, text: str) -> Self:
        return read_card(text)  # type: ignore[return-value]

    def say(self, lang: str = "en") -> str:
        """As printed on the card: "Q♠", or "Д♠" in Russian."""
        if not self.suit:
            return _RUSSIAN_JOKERS[self] if lang == "ru" else str(self)
        index = _RUSSIAN_INDEX.get(self.rank, self.rank) if lang == "ru" else self.rank
        return index + GLYPHS[self.suit]

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return self.code < Card(other).code

    def __le__(self, other: str) -> bool:
        return self.code <= Card(other).code

    def __gt__(self, other: str) -> bool:
        return self.code > Card(other).code

    def __ge__(self, other: str) -> bool:
        return self.code >= Card(other).code


def _make(code: int, name: str, rank: str, suit: str) -> Card:
    card = str.__new__(Card, name)
    card.rank, card.suit, card.code = rank, suit, code
    card.rank_number = 2 + code // len(SUITS)
    return card


SUITED = tuple(
    _make(code, rank + suit, rank, suit) for code, (rank, suit) in enumerate(product(RANKS, SUITS))
)
JOKERS = tuple(_make(code, name, JOKER, "") for code, name in enumerate(("BJ", "RJ"), len(SUITED)))
CARDS = SUITED + JOKERS
_BY_NAME: dict[str, Card] = {card: card for card in CARDS}


def deck_of(size: int, jokers: bool = False) -> tuple[Card, ...]:
    """The `size` highest cards that have a suit, rising, and then any jokers."""
    return CARDS[len(SUITED) - size : None if jokers else len(SUITED)]


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card.code for card in cards)


def bits_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def cards_of(mask: int) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in bits_of(mask)])


def spell(cards: Iterable[Card | None], lang: str = "en") -> str:
    """Cards as printed, with "##" for one that lies face down."""
    return " ".join("##" if card is None else card.say(lang) for card in cards)


def by_word(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


def any_of(words: Iterable[str]) -> str:
    """A pattern for these words. A whole word may not run into the next letter."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(
        re.escape(word) + (r"(?![^\W\d])" if len(word) > 1 and word.isalpha() else "")
        for word in longest_first
    )


_RANK_WORDS = by_word(
    {
        "2": "2 two deuce двойка двойку двойкой два",
        "3": "3 three тройка тройку тройкой три",
        "4": "4 four четверка четверку четверкой четыре",
        "5": "5 five пятерка пятерку пятеркой пять",
        "6": "6 six шестерка шестерку шестеркой шесть",
        "7": "7 seven семерка семерку семеркой семь",
        "8": "8 eight восьмерка восьмерку восьмеркой восемь",
        "9": "9 nine девятка девятку девяткой девять",
        "10": "10 t ten десятка десятку десяткой десять",
        "J": "j jack knave в валет валета вальта валетом вальтом",
        "Q": "q queen д дама даму дамой",
        "K": "k king к король короля королем",
        "A": "a ace а т туз туза тузом",
    }
)


def _adjectives(*stems: str) -> str:
    endings = ("ая", "ый", "ой", "ую", "ого", "ым")
    return " ".join(stem + ending for stem in stems for ending in endings)


# Cyrillic с and н are there because they look like C and H.
_SUIT_WORDS = by_word(
    {
        "C": "c с ♣ ♧ club clubs т к тр кр треф трефы трефа трефей крести крест крестей кресты "
        + _adjectives("трефов", "крестов"),
        "D": "d ♦ ♢ diamond diamonds б буб бубен бубны бубна буби бубей бубни "
        + _adjectives("бубнов"),
        "H": "h н ♥ ♡ ❤ heart hearts ч черв червей черви червы черва "
        + _adjectives("червов", "червонн"),
        "S": "s ♠ ♤ spade spades п пик пики пика пикей вини виней " + _adjectives("пиков"),
    }
)
_RANK, _SUIT = any_of(_RANK_WORDS), any_of(_SUIT_WORDS)
_RANK_FIRST = re.compile(rf"(?:the\s+)?(?P<rank>{_RANK})[\s_-]*(?:of[\s_-]+)?(?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(rf"(?P<suit>{_SUIT})\s*(?P<rank>{_RANK})(?!\d)")
_COLOUR_WORDS = by_word(
    {
        "BJ": "b black ♣♠ ч чб " + _adjectives("черн"),
        "RJ": "r red colour color coloured colored ♦♥ к " + _adjectives("красн", "цветн"),
    }
)
_COLOUR = rf"(?P<colour>{'|'.join(sorted(_COLOUR_WORDS, key=len, reverse=True))})"
_JOKER = rf"(?:{any_of(('joker', 'jkr', 'джокер', 'джокера', 'джокером', 'дж', '🃟'))})"
_WORD_ENDS = r"(?![^\W\d])"
_JOKER_FORMS = [
    re.compile(form)
    for form in (
        r"(?P<colour>[br])j",
        rf"j(?P<colour>[br]){_WORD_ENDS}",
        rf"(?:the\s+)?{_COLOUR}[\s_-]*{_JOKER}",
        rf"{_JOKER}[\s_-]*\({_COLOUR}\)",
        rf"{_JOKER}[\s_-]*{_COLOUR}{_WORD_ENDS}",
    )
]
SOME_JOKER = re.compile(rf"(?:the\s+|a\s+)?{_JOKER}")
_GAP = re.compile(r"[\s,;.+&]*(?:(?:and|и)\s+)?")
_WORD_BREAK = re.compile(r"[\s,;]")
_PIECE = re.compile(r".{0,127}[\s,;]|.{1,128}", re.DOTALL)
_INVISIBLE = str.maketrans("", "", "\ufe0e\ufe0f\ufeff\u200b")

# Unicode's pictures of cards: a row a suit, ace first, with a knight after the jack.
_PICTURES = {
    chr(row + column): _BY_NAME[rank + suit]
    for suit, row in zip("SHDC", range(0x1F0A1, 0x1F0E1, 16), strict=True)
    for column, rank in enumerate(("A", *RANKS[:10], "", "Q", "K"))
    if rank
} | dict(zip("🃏🂿", JOKERS, strict=True))


class Tidied(str):
    """Typed text with the differences that never matter taken out."""

    typed: str  # letter for letter, in the case it was typed in

    def quote(self, start: int, end: int) -> str:
        return quoted(self.typed[start:end])

    def word_at(self, at: int) -> str:
        """The word that reading stopped in, quoted."""
        before = _WORD_BREAK.split(self[max(at - 50, 0) : at])[-1]
        after = _WORD_BREAK.split(self[at : at + 50])[0]
        return self.quote(at - len(before), at + len(after))


def tidy(text: object, longest: int = LONGEST_TEXT) -> Tidied:
    if not isinstance(text, str):
        raise UnreadableError("error.not_text", value=quoted(text))
    if len(text) > longest:
        raise UnreadableError("error.long_text", most=longest)
    # Normalising slows with the square of a run of accents, so long text goes in pieces.
    pieces = [text] if text.isascii() else _PIECE.findall(text)
    typed = "".join([unicodedata.normalize("NFKC", piece) for piece in pieces])
    typed = typed.translate(_INVISIBLE).strip()
    tidied = Tidied(typed.lower().replace("ё", "е"))
    tidied.typed = typed if len(typed) == len(tidied) else tidied
    return tidied


def skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def card_at(text: Tidied, at: int) -> tuple[Card, int] | None:
    """The card written at this place of a tidied text, and where it ends."""
    if picture := _PICTURES.get(text[at : at + 1]):
        return picture, at + 1
    if "j" in (ahead := text[at : at + 20]) or "дж" in ahead or "🃟" in ahead:  # seldom so
        for form in _JOKER_FORMS:
            if joker := form.match(text, at):
                return _BY_NAME[_COLOUR_WORDS[joker["colour"]]], joker.end()
        if SOME_JOKER.match(text, at):
            raise UnreadableError("error.joker", black=JOKERS[0], red=JOKERS[1])
    found = _RANK_FIRST.match(text, at) or _SUIT_FIRST.match(text, at)
    if not found:
        return None
    rank, suit = found["rank"], found["suit"]
    # A Latin T is a ten and a Cyrillic Т an ace, but nobody can see which was typed.
    if rank in "tт" and suit.isalpha() and rank.isascii() != (suit.isascii() or suit in "сн"):
        ten, ace = (_BY_NAME[name + _SUIT_WORDS[suit]] for name in ("10", "A"))
        raise AmbiguousError("error.ten_or_ace", text=text.quote(*found.span()), ten=ten, ace=ace)
    return _BY_NAME[_RANK_WORDS[rank] + _SUIT_WORDS[suit]], found.end()


def read_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """A hand or a deck, from one text or from a card to an item."""
    if not isinstance(cards, str):
        if not isinstance(cards, Iterable) or isinstance(cards, bytes | dict):
            raise UnreadableError("error.not_cards", value=quoted(cards))
        items = list(islice(cards, LONGEST_TEXT + 1))
        if len(items) > LONGEST_TEXT:
            raise UnreadableError("error.many_cards")
        return tuple([read_card(item) for item in items])
    text = tidy(cards)
    found, at = [], skip_gap(text, 0)
    while at < len(text):
        if not (step := card_at(text, at)):
            raise UnreadableError("error.not_a_card", text=text.word_at(at))
        found.append(step[0])
        at = skip_gap(text, step[1])
    return tuple(found)


def read_card(text: str) -> Card:
    if isinstance(text, str) and text in _BY_NAME:
        return _BY_NAME[text]
    tidied = tidy(text)
    found = card_at(tidied, 0)
    if not found or found[1] < len(tidied):
        raise UnreadableError("error.not_a_card", text=quoted(text))
    return found[0]


def read_suit(text: str) -> str:
    if suit := _SUIT_WORDS.get(tidy(text)):
        return suit
    raise UnreadableError("error.not_a_suit", text=quoted(text))


def refuse_doubles(cards: Iterable[Card]) -> None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            raise KolodaError("error.doubled", card=card)
        seen.add(card)
