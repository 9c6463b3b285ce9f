"""How much a client may ask of the server. docs/deployment.md explains each number."""

from dataclasses import dataclass, fields
from typing import Self

from koloda.errors import KolodaError, quoted, suggestion

_OFF = 10**9


@dataclass(frozen=True)
class Limits:
    """A client is a token. Tokens cost nothing, so an address gets only `crowd` clients' worth."""

    crowd: int = 10
    connections: int = 50  # WebSockets at once
    messages: int = 50  # a second
    requests: int = 1200  # a minute
    tables: int = 100  # an hour
    uploads: int = 30  # a minute
    analysis: int = 120  # hints a minute; a review is twenty
    guesses: int = 10  # wrong codes an hour
    onlookers: int = 50  # at a table
    capacity: int = 20_000  # connections to this process

    @classmethod
    def read(cls, text: str) -> Self:
        """As in "crowd=100,tables=off". A bare "off" lifts all that are not named after it."""
        names = [field.name for field in fields(cls)]
        chosen: dict[str, int] = {}
        for item in filter(None, "".join(text.lower().split()).split(",")):
            name, _, value = item.partition("=")
            if item == "off":
                chosen = dict.fromkeys(names, _OFF)
            elif name not in names:
                hint = suggestion(name, names)
                raise KolodaError("server.error.limit", name=quoted(name), hint=hint)
            elif value == "off":
                chosen[name] = _OFF
            elif value.isdecimal() and len(value) < 10 and int(value):
                chosen[name] = int(value)
            else:
                raise KolodaError("server.error.limit_value", name=name, value=quoted(value))
        return cls(**chosen)
