"""How a game ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from koloda.cards import bits_of

if TYPE_CHECKING:
    from koloda.engine.state import Public


@dataclass(frozen=True, slots=True)
class Result:
    """A draw has neither winners nor losers. `places` has a rank for each seat, from 1."""

    winners: tuple[int, ...]
    losers: tuple[int, ...]
    places: tuple[int, ...]
    stalled: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "winners": list(self.winners),
            "losers": list(self.losers),
            "places": list(self.places),
            "stalled": self.stalled,
        }


def result_of(table: "Public", counts: Sequence[int], lasting_wins: bool) -> Result:
    seats = range(table.players)
    losers = tuple(bits_of(table.losers))
    sign = -1 if lasting_wins else 1
    merit = [
        (sign * (table.exit_of[seat] or table.exits + 1), sign * counts[seat]) for seat in seats
    ]
    order = sorted(merit)
    return Result(
        winners=tuple([seat for seat in seats if seat not in losers]) if losers else (),
        losers=losers,
        places=tuple([order.index(own) + 1 for own in merit]),
        stalled=table.stalled,
    )


def exit_groups(table: "Public") -> tuple[tuple[int, ...], ...]:
    """Who has gone out, in order; those who went out together share a group."""
    if not table.exits:
        return ()
    exits = table.exit_of[: table.players]
    return tuple(
        tuple(seat for seat, own in enumerate(exits) if own == number + 1)
        for number in range(table.exits)
    )
