"""A position between rounds, as `koloda.setup` is given it and a record keeps it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from koloda.cards import Card, read_cards
from koloda.errors import KolodaError, quoted, whole_number

_MOST_ROUNDS = 100_000
_LONGEST_LIST = 100


@dataclass(frozen=True)
class Position:
    hands: tuple[tuple[Card, ...], ...]
    pack: tuple[Card, ...] = ()
    table: tuple[Card, ...] = ()
    discard: tuple[Card, ...] = ()
    leader: int | None = None
    out: tuple[tuple[int, ...], ...] = ()  # in order; those who went out together share a group
    round: int = 0
    stalled: bool = False
    extras: Mapping[str, Any] = field(default_factory=dict)  # a game's own keys
    unseen: int = 0  # the cards that only stand in for a `?`

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(chain(*self.hands, self.pack, self.table, self.discard))

    def to_dict(self) -> dict[str, Any]:
        """The arguments of `koloda.setup`, less those at their defaults."""
        given: dict[str, Any] = {
            "hands": [" ".join(hand) for hand in self.hands],
            "pack": " ".join(self.pack),
            "table": " ".join(self.table),
            "discard": " ".join(self.discard),
            "out": [list(group) for group in self.out],
            "round": self.round,
            "stalled": self.stalled,
        }
        leader = {} if self.leader is None else {"leader": self.leader}
        return {key: value for key, value in given.items() if value} | leader | dict(self.extras)


KEYS = ("pack", "table", "discard", "leader", "out", "round", "stalled")


def read_list(name: str, value: object) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise KolodaError("error.not_a_list", name=name, value=quoted(value))
    items = list(islice(value, _LONGEST_LIST + 1))
    if len(items) > _LONGEST_LIST:
        raise KolodaError("error.long_list", name=name, most=_LONGEST_LIST)
    return items


def read_hands(hands: object) -> tuple[tuple[Card, ...], ...]:
    return tuple(read_cards(hand) for hand in read_list("hands", hands))


def read_position(hands: tuple[tuple[Card, ...], ...], given: Mapping[str, Any]) -> Position:
    """Check the keys that all games have; the rest become `extras`."""
    last = len(hands) - 1
    out = tuple(
        tuple(
            whole_number("out", seat, 0, last)
            for seat in (group if isinstance(group, list | tuple) else [group])
        )
        for group in read_list("out", given.get("out", ()))
    )
    gone = list(chain(*out))
    if not all(out) or len(set(gone)) < len(gone) or any(hands[seat] for seat in gone):
        raise KolodaError("error.position.out")
    stalled = given.get("stalled", False)
    if not isinstance(stalled, bool):
        raise KolodaError("error.not_a_flag", name="stalled", value=quoted(stalled))
    position = Position(
        hands,
        pack=read_cards(given.get("pack", "")),
        table=read_cards(given.get("table", "")),
        discard=read_cards(given.get("discard", "")),
        leader=whole_number("leader", given["leader"], 0, last) if "leader" in given else None,
        out=out,
        round=whole_number("round", given.get("round", 0), 0, _MOST_ROUNDS),
        stalled=stalled,
        extras={key: value for key, value in given.items() if key not in KEYS},
    )
    if not position.cards:
        raise KolodaError("error.position.empty")
    return position
