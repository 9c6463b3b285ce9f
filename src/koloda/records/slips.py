"""Say on which line a record stops being TOML, and how to mend it."""

import re

from koloda.errors import RecordError, quoted
from koloda.locales import Phrase

_WHERE = re.compile(r"\(at line ([0-9]+), column")
_PAIR = re.compile(r"\s*(?P<key>[^=:\"'\[#]{1,40}?)\s*(?P<sign>[=:])\s*(?P<value>.*?)\s*")
_OPENS = re.compile(r"\s*[\w-]+\s*=\s*(\[|\"\"\"|''')")
_KEY = re.compile(r"[A-Za-z0-9_.-]+")
_BARE = re.compile(r"true|false|[0-9]+|\[.*|[\"'].*", re.I)
_LONGEST_LINE = 2_000
_LONGEST_CURE = 70


def slip_in(text: str, complaint: str) -> RecordError:
    """`complaint` is the parser's, of which only the place and the kind are used."""
    lines = [line[:_LONGEST_LINE] for line in text.rstrip().split("\n")]
    found = _WHERE.search(complaint[-60:])
    at = min(int(found[1]), len(lines)) - 1 if found else len(lines) - 1
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cure = Phrase("error.slip.twice")
    elif "\\" in lines[at] and complaint.startswith(("Unescaped", "Invalid hex")):
        cure = Phrase("error.slip.backslash")
    elif (start := _unclosed(lines, at)) is not None:
        at, is_list = start, "[" in _OPENS.findall(lines[start])
        cure = Phrase("error.slip.list" if is_list else "error.slip.long_text")
    else:
        cure = _cure(lines[at], ends=at + 1 == len(lines) or bool(_PAIR.fullmatch(lines[at + 1])))
    return RecordError("error.record.slip", line=at + 1, cure=cure)


def _unclosed(lines: list[str], at: int) -> int | None:
    """The line on which a list or a long text began that is still open where the parser stopped."""
    for start in range(at, -1, -1):
        if opens := _OPENS.match(lines[start]):
            body = [lines[start][opens.end() :], *lines[start + 1 : at + 1]]
            if opens[1] == "[":
                return start if start == at or "]" not in "".join(body[:-1]) else None
            return start if opens[1] not in "\n".join(body) else None
    return None


def _cure(line: str, ends: bool) -> Phrase:
    """`ends` is whether the value seems to stop on this line."""
    if line.lstrip().startswith("["):
        return Phrase("error.slip.table")
    if not (pair := _PAIR.fullmatch(line)) or not (pair["sign"] == "=" or pair["key"].isascii()):
        return Phrase("error.slip.loose", text=quoted(line.strip()))
    key, value = pair["key"], pair["value"]
    if not _KEY.fullmatch(key):
        return Phrase("error.slip.key", name=quoted(key))
    if not value:
        return Phrase("error.slip.no_value", name=key)
    if value[0] in "\"'" and value.count(value[0]) == 1:
        if not ends:
            return Phrase("error.slip.long_text")
        return Phrase("error.slip.unclosed", mended=_mended(key, f"{value}{value[0]}"))
    if not _BARE.fullmatch(value):
        words = value.partition(" #")[0].strip("\"' ")
        kind = "quotes" if pair["sign"] == "=" else "equals"
        return Phrase(f"error.slip.{kind}", mended=_mended(key, f'"{words}"'))
    if pair["sign"] == ":":
        return Phrase("error.slip.equals", mended=_mended(key, value))
    return Phrase("error.slip.list" if key.lower() == "hands" else "error.slip.after")


def _mended(key: str, value: str) -> str:
    value = value if len(value) <= _LONGEST_CURE else f"{value[:40]}…{value[-10:]}"
    return "".join(letter if letter.isprintable() else " " for letter in f"{key} = {value}")
