"""Read what a client sends. Past this module, every field has its type and its bounds."""

import json
import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any

from koloda.bots import LEVELS
from koloda.cards import Card
from koloda.errors import KolodaError, quoted
from koloda.games import rules
from koloda.locales import LANGUAGES
from koloda.moves import Move, read_move
from koloda.table import fair, nesting
from koloda.table.names import one_line
from koloda.table.pace import PACES
from koloda.table.phrases import PHRASES, REACTIONS
from koloda.table.refusals import Refusal

PROTOCOL = 1
LARGEST = 4096  # bytes
LONGEST_NAME = 20
MOST_SEATS = 12
MOST_GIVEN = 10_000  # moves before a practice deal

Message = dict[str, Any]
Reader = Callable[[Any], Any]  # gives the value as it is kept, or raises ValueError


def _such_that(fits: Callable[[Any], object]) -> Reader:
    def read(value: Any) -> Any:
        if not fits(value):
            raise ValueError
        return value

    return read


def _number(least: int, most: int) -> Reader:
    return _such_that(lambda value: type(value) is int and least <= value <= most)


def _one_of(choices: Collection[str]) -> Reader:
    return _such_that(lambda value: isinstance(value, str) and value in choices)


def _or_null(read: Reader) -> Reader:
    return lambda value: None if value is None else read(value)


_flag = _such_that(lambda value: isinstance(value, bool))
_text = _such_that(lambda value: isinstance(value, str))
_word = _such_that(lambda value: isinstance(value, str) and value.isprintable() and len(value) < 65)
_hex = _such_that(lambda value: fair.VALUE.fullmatch(_text(value)))
_level = _one_of(LEVELS)
_seat = _number(0, MOST_SEATS - 1)
_count = _number(0, 2**31)
_list = _such_that(lambda value: isinstance(value, list) and 0 < len(value) <= 52)


def _name(value: Any) -> str:
    if len(_text(value)) > 10 * LONGEST_NAME:  # normalising is quadratic in a run of accents
        raise KolodaError("table.error.long_name", most=LONGEST_NAME)
    name = one_line(unicodedata.normalize("NFC", value))
    if len(name) > LONGEST_NAME:
        raise KolodaError("table.error.long_name", most=LONGEST_NAME)
    return name


def _moves(value: Any) -> list[Move]:
    return [read_move(_word(move)) for move in _list(value)]


def _options(value: Any) -> Any:
    if not isinstance(value, dict) or not all(isinstance(v, str | int) for v in value.values()):
        raise ValueError
    return value


_FIELDS: dict[str, Reader] = {
    "id": _such_that(_word),
    "protocol": _count,
    "lang": _one_of(LANGUAGES),
    "packed": _flag,
    "deal": _count,
    "round": _count,
    "seat": _or_null(_seat),
    "other": _seat,
    "moves": _moves,
    "mode": _one_of(("off", "auto", "end")),
    "name": _name,
    "commitment": _hex,
    "value": _hex,
    "game": lambda value: rules(_word(value)).name,
    "players": _number(1, MOST_SEATS),
    "options": _options,
    "clock": _number(0, 600),
    "strict": _flag,
    "pace": _one_of(PACES),
    "level": _level,
    "bot": _or_null(_level),
    "start": _flag,
    "hints": _flag,
    "gentle": _flag,
    "from": _such_that(lambda value: isinstance(value, dict)),
    "from.deal": _word,
    "from.record": _text,
    "from.after": _number(0, MOST_GIVEN),
    "from.seat": _seat,
    "phrase": _one_of((*PHRASES, *REACTIONS)),
    "move.on": _or_null(lambda value: Card(_word(value))),
    "stand_in.on": _flag,
    "seat.seat": _seat,
    "swap_seats.seat": _seat,
    "host.seat": _seat,
}

# The fields of each message; a question mark follows those that may be left out.
_SETTINGS = "players? options? clock? strict? pace? hints? gentle?"
_STORED = {
    "move": "deal round moves seat? on?",
    "withdraw": "deal seat? moves?",
    "give_up": "deal seat?",
    "stand_in": "deal on seat?",
    "forward": "deal mode seat?",
    "take_back": "deal seat?",
    "sit": "name? seat?",
    "rename": "name seat?",
    "leave": "seat?",
    "deal": "",
    "cut": "seat?",
    "claim_host": "",
    "entropy": "commitment value",
    "setup": f"game? {_SETTINGS}",
    "seat": "seat bot",
    "swap_seats": "seat other",
    "host": "seat",
}
_PASSING = {"preview": "moves", "look": "seat", "lang": "lang", "say": "phrase seat?", "ping": ""}
SHAPES = {
    **{kind: f"id {fields}" for kind, fields in _STORED.items()},
    **{kind: f"id? {fields}" for kind, fields in _PASSING.items()},
}


def parse(text: str | bytes) -> Message:
    try:
        message = json.loads(text)
    except RecursionError:
        raise nesting.too_deep() from None
    except ValueError:
        message = None
    if not isinstance(message, dict):
        raise Refusal("malformed", "not_json")
    if not isinstance(text, str) or text.count("[") + text.count("{") >= nesting.DEEPEST:
        nesting.check_depth(message)
    return message


def id_of(sent: Message) -> str | None:
    """For the answer, even to a message that is otherwise unreadable."""
    try:
        return str(_FIELDS["id"](sent.get("id")))
    except ValueError:
        return None


def read(sent: Message) -> Message:
    kind = sent.get("type")
    if not isinstance(kind, str) or kind not in SHAPES:
        raise Refusal("malformed", "type", type=quoted(kind if isinstance(kind, str) else None))
    return {"type": kind} | _fields(kind, SHAPES[kind], sent)


def read_hello(sent: Message) -> Message:
    if sent.get("type") != "hello":
        raise Refusal("malformed", "hello")
    if _fields("hello", "protocol", sent)["protocol"] != PROTOCOL:
        raise Refusal("protocol", "protocol", version=PROTOCOL)
    return _fields("hello", "lang? packed?", sent)


def read_new_table(sent: Message) -> Message:
    return _fields("table", f"game name? start? level? {_SETTINGS}", sent)


def read_practice(sent: Message) -> tuple[Message, Message]:
    """A new table with a `from`: the table's own fields, and those of the `from`."""
    asked = _fields("table", "from name? level? clock? strict? pace?", sent)
    given = asked.pop("from")
    source = "record" if "record" in given else "deal"
    return asked, _fields("from", f"{source} after seat", given)


@cache
def _readers(kind: str, shape: str) -> list[tuple[str, Reader, bool]]:
    names = [(entry.removesuffix("?"), not entry.endswith("?")) for entry in shape.split()]
    return [(n, _FIELDS.get(f"{kind}.{n}") or _FIELDS[n], needed) for n, needed in names]


def _fields(kind: str, shape: str, sent: Mapping[str, Any]) -> Message:
    """Fields that are not in the shape are dropped: they may be a later release's."""
    fields = {}
    for name, read, needed in _readers(kind, shape):
        if name in sent:
            try:
                fields[name] = read(sent[name])
            except KolodaError as error:
                raise Refusal("malformed", error) from None
            except ValueError:
                raise Refusal("malformed", "field", name=name) from None
        elif needed:
            raise Refusal("malformed", "missing", name=name)
    return fields
