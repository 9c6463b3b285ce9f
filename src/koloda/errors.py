"""Refusals. Each says why in a player's words, in either language."""

import difflib
from collections.abc import Iterable
from typing import Any, Self

from koloda.locales import Phrase

_LONGEST_QUOTE = 40


class KolodaError(ValueError):
    """Any refusal. Whatever was asked of the game has not happened."""

    def __init__(self, key: str, /, **params: object) -> None:
        super().__init__(key)
        self.key = key
        self.params = params

    def say(self, lang: str = "en") -> str:
        """The reason, in English or Russian."""
        return Phrase(self.key, **self.params).say(lang)

    def within(self, key: str, /, **params: object) -> Self:
        """The same refusal, with where it happened."""
        return type(self)(key, reason=self, **params)

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.say()!r})"


class UnreadableError(KolodaError):
    """The text is not a card or a move."""


class AmbiguousError(KolodaError):
    """The text could mean more than one card or move."""


class IllegalMoveError(KolodaError):
    """The rules do not allow the move now."""


class RecordError(KolodaError):
    """The text is not a record of a game."""


class BudgetError(KolodaError):
    """The answer would take more work than was allowed."""


def quoted(value: object) -> str:
    """A user's value for a message: short, on one line, with no control characters."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"2^{value.bit_length() - 1}…"
    try:
        text = repr(value[: _LONGEST_QUOTE + 1] if isinstance(value, str) else value)
    except (ValueError, RecursionError):  # it holds a vast number, or nests too deeply
        text = type(value).__name__
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:200])
    return text if len(text) <= _LONGEST_QUOTE + 2 else text[:_LONGEST_QUOTE] + "…"


def suggestion(word: object, choices: Iterable[str], listed: Iterable[str] | None = None) -> Phrase:
    """The choice that a misspelt word is closest to, or else all of them."""
    choices = list(choices)
    typed = word[:_LONGEST_QUOTE].casefold() if isinstance(word, str) else ""
    if close := difflib.get_close_matches(typed, choices, n=1):
        return Phrase("error.did_you_mean", word=close[0])
    return Phrase("error.choose_from", choices=list(listed or choices))


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """`value` as an int within bounds. NumPy's integers pass; booleans and floats do not."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        try:
            number: int = value.__index__()
        except TypeError:  # an array has the method too
            pass
        else:
            if least <= number <= most:
                return number
    raise KolodaError("error.number", name=name, value=quoted(value), least=least, most=most)
