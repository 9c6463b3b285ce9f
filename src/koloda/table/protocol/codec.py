"""Text into requests, and answers into text. Past here, every field has its type and its bounds."""

import json
from collections.abc import Callable
from typing import Any, TypeVar, get_args

import msgspec

from koloda.cards import Card
from koloda.errors import KolodaError, quoted
from koloda.moves import Move
from koloda.table.errors import Refusal
from koloda.table.protocol import DEEPEST, VERSION, fields, requests

S = TypeVar("S", bound=msgspec.Struct)
Json = dict[str, Any]

REQUESTS = {kind.__struct_config__.tag: kind for kind in get_args(requests.Change | requests.Query)}

encode = msgspec.json.Encoder(enc_hook=str.__str__).encode  # a card or a move is its text


def decode(text: str | bytes) -> requests.Change | requests.Query:
    """Only what the typed decoder refuses is read the slow way, which finds the reason."""
    if _is_shallow(text):
        try:
            return _decode(text)
        except ValueError:
            pass
    return read_request(parse(text))


def _is_shallow(text: str | bytes) -> bool:
    return isinstance(text, str) and text.count("[") + text.count("{") <= DEEPEST


def parse(text: str | bytes) -> Json:
    """By Python's parser, which takes the half of an emoji that a browser may leave in a name."""
    try:
        sent = json.loads(text)
    except RecursionError:
        raise Refusal("malformed", "limit.nesting", most=DEEPEST) from None
    except ValueError:
        sent = None
    if not isinstance(sent, dict):
        raise Refusal("malformed", "not_json")
    if not _is_shallow(text) and _nests(sent, DEEPEST + 1):
        raise Refusal("malformed", "limit.nesting", most=DEEPEST)
    return sent


def _nests(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 1 or any(_nests(inner, levels - 1) for inner in inside)


def id_of(text: str | bytes) -> str | None:
    """For the answer, even to a message that is otherwise unreadable."""
    try:
        return str(_text(fields.Id, parse(text).get("id")))
    except (ValueError, Refusal):
        return None


def read_request(sent: Json) -> requests.Change | requests.Query:
    kind = sent.get("type")
    if not isinstance(kind, str) or kind not in REQUESTS:
        raise Refusal("malformed", "type", type=quoted(kind if isinstance(kind, str) else None))
    request: requests.Change | requests.Query = read(sent, REQUESTS[kind])
    return request


def read_hello(sent: Json) -> requests.Hello:
    if sent.get("type") != "hello":
        raise Refusal("malformed", "hello")
    alone = {name: value for name, value in sent.items() if name == "protocol"}
    if read(alone, requests.Hello).protocol != VERSION:  # first, as it says what the rest means
        raise Refusal("protocol", "protocol", version=VERSION)
    return read(sent, requests.Hello)


def read(sent: Json, kind: type[S]) -> S:
    """Fields that `kind` lacks are dropped: they may be a later release's."""
    known = {name: sent[name] for name in kind.__struct_encode_fields__ if name in sent}
    try:
        return msgspec.convert(known, kind, dec_hook=_text)
    except ValueError:
        raise _first_fault(known, kind) from None


def _first_fault(sent: Json, kind: type[msgspec.Struct]) -> Refusal:
    for field in msgspec.structs.fields(kind):
        name = field.encode_name
        try:
            if name in sent:
                msgspec.convert(sent[name], field.type, dec_hook=_text)
            elif field.required:
                return Refusal("malformed", "missing", name=name)
        except ValueError as error:
            why = error.__cause__
            return Refusal("malformed", why if isinstance(why, KolodaError) else "field", name=name)
    raise AssertionError(kind)


def _text(kind: type, value: object) -> object:
    if not isinstance(value, str):
        raise ValueError
    return kind(fields.word(value) if kind in (Move, Card) else value)


_decode: Callable[[str | bytes], requests.Change | requests.Query] = msgspec.json.Decoder(
    requests.Change | requests.Query, dec_hook=_text
).decode
