"""Moves, and how people write them."""

import re
from typing import Self

from koloda.cards import CARDS, SUITED, Card, Tidied, any_of, by_word, card_at, skip_gap, tidy
from koloda.errors import AmbiguousError, UnreadableError, quoted
from koloda.locales import say


class Move(str):
    """A move. It is its own word: "10H", "take", "transfer 7S", "pull 2"."""

    word: str  # "lay" for a bare card
    card: Card | None
    number: int | None

    def __new__(cls, text: str) -> Self:
        return read_move(text)  # type: ignore[return-value]

    def say(self, lang: str = "en") -> str:
        """As a player would say it, and may type it."""
        return say(f"move.{self.word}", lang, card=self.card, number=self.number)

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


def _make(word: str, card: Card | None = None, number: int | None = None) -> Move:
    detail = card or number
    move = str.__new__(Move, card if word == "lay" else f"{word} {detail}" if detail else word)
    move.word, move.card, move.number = word, card, number
    return move


LAYS = tuple(_make("lay", card) for card in CARDS)
TRANSFERS = tuple(_make("transfer", card) for card in CARDS)
PULLS = tuple(_make("pull", number=number) for number in range(1, len(SUITED) + 1))
WORDS = {word: _make(word) for word in ("take", "pass", "done", "swap", "flip", "show")}
_BY_NAME: dict[str, Move] = {move: move for move in (*LAYS, *TRANSFERS, *PULLS, *WORDS.values())}

_SPELLINGS = by_word(
    {
        "take": "take pickup беру взять взял взяла забираю принимаю",
        "pass": "pass skip пас пасс пасую бито бита отбой пропускаю",
        "done": "done готово все хватит",
        "swap": "swap exchange меняю обмен поменять заменить",
        "flip": "flip открыть открываю вскрываю",
        "transfer": "transfer перевод перевожу перевести",
        "show": "show показываю показать покажу проездной проездным",
        "pull": "pull тяну тянуть вытянуть",
        "lay": "play lay lead beat хожу бью крою кладу подкидываю",
    }
)
_WORD = re.compile(rf"({any_of(_SPELLINGS)})[\s:]*")
_THE_TRUMP = r"(?:(?:(?:the|my|a)\s+)?(?:trump|козырь|козыря)(?![^\W\d])[\s:]*)?"
SHOWING = re.compile(
    rf"(?:{any_of(said for said, word in _SPELLINGS.items() if word == 'show')})[\s:]*{_THE_TRUMP}"
)
_NUMBER = re.compile(r"[#№]?(?:no)?([0-9]{1,3})(?![0-9])")


def move_at(text: Tidied, at: int) -> tuple[Move, int]:
    """The move written at this place of a tidied text, and where it ends."""
    spoken = _WORD.match(text, at)
    word = _SPELLINGS[spoken[1]] if spoken else "lay"
    if word == "show" and (showing := SHOWING.match(text, at)):
        return WORDS[word], showing.end()
    after = spoken.end() if spoken else at
    if word in WORDS:
        return WORDS[word], after
    if word == "pull":
        if (number := _NUMBER.match(text, after)) and 1 <= int(number[1]) <= len(PULLS):
            return PULLS[int(number[1]) - 1], number.end()
    elif found := card_at(text, after):
        return (LAYS if word == "lay" else TRANSFERS)[found[0].code], found[1]
    if spoken and after == len(text):
        raise AmbiguousError("error.pull_which" if word == "pull" else "error.which_card")
    raise UnreadableError("error.not_a_move", text=text.word_at(after))


def read_moves(line: str) -> tuple[Move, ...]:
    """Every move in a line, such as "7h 7s done"."""
    text = tidy(line)
    moves, at = [], skip_gap(text, 0)
    while at < len(text):
        move, end = move_at(text, at)
        moves.append(move)
        at = skip_gap(text, end)
    return tuple(moves)


def read_move(text: str) -> Move:
    if isinstance(text, str) and text in _BY_NAME:
        return _BY_NAME[text]
    moves = read_moves(text)
    if len(moves) > 1:
        raise UnreadableError("error.one_move", text=quoted(text))
    if not moves:
        raise UnreadableError("error.not_a_move", text=quoted(text))
    return moves[0]
