"""Text for whatever console there is: no suit glyphs, no Cyrillic, or plain ASCII."""

import codecs
import io
import re
import sys
import unicodedata

CARD = re.compile(r"(?P<rank>10|[2-9JQKAВДКТ])?(?P<suit>[♣♦♥♠])|\b(?:[BR]J|[ЧК]Дж)\b")
RED = re.compile("[♦♥]|RJ|КДж")
_LATIN_JOKERS = {"ЧДж": "BJ", "КДж": "RJ"}
_ERRORS = "koloda"
_LATIN_CARDS = str.maketrans("ВДКТ♣♦♥♠", "JQKACDHS")
_RUSSIAN_SUITS = str.maketrans("♣♦♥♠", "тбчп")

_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_LATIN = "a,b,v,g,d,e,yo,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,',e,yu,ya"
_LETTERS = dict(zip(_CYRILLIC, _LATIN.split(","), strict=True))
_STAND_INS = {
    **_LETTERS,
    **{letter.upper(): latin.capitalize() for letter, latin in _LETTERS.items()},
    **dict(zip("♣♦♥♠", "CDHS", strict=True)),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("—–─━", "-"),
    **dict.fromkeys("╭╮╰╯┌┐└┘", "+"),
    **dict.fromkeys("│▮", "|"),
    **{"░": "#", "·": ".", "›": ">", "±": "+-", "№": "#"},
}


def _stand_in(letter: str) -> str:
    if letter in _STAND_INS:
        return _STAND_INS[letter]
    return unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"


def _replace(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(_ERRORS, _replace)


def fit(text: str, encoding: str) -> str:
    """With a stand-in for each character that the encoding lacks."""
    return text.encode(encoding, _ERRORS).decode(encoding)


def can_show(text: str, encoding: str | None) -> bool:
    return fit(text, encoding or "utf-8") == text


def fit_card(card: str, lang: str, encoding: str) -> str:
    """A card as this console can show it, and as it may be typed back."""
    russian = card.translate(_RUSSIAN_SUITS) if lang == "ru" else card
    shown = (form for form in (card, russian) if can_show(form, encoding))
    return next(shown, _LATIN_JOKERS.get(card) or card.translate(_LATIN_CARDS))


def forgive_streams() -> None:
    """No character, typed or printed, may end the program."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, _ERRORS), (sys.stderr, _ERRORS)):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def printable(text: str) -> str:
    """One line with nothing that a terminal would obey."""
    return "".join(
        letter if letter.isprintable() else " " if letter.isspace() else "?" for letter in text
    )
