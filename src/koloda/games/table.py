"""What a live table needs to know of a game, where people do not wait to be asked.

A game that has more to say subclasses `TablePlay` in its module `table`, and names an instance
`PLAY`. That module must not need Numba to be imported.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from koloda.cards import Card
from koloda.engine.parts import part
from koloda.engine.rules import Value
from koloda.errors import IllegalMoveError
from koloda.moves import Move

if TYPE_CHECKING:
    from koloda.engine.game import View

# The cards that could go with those picked, and the moves that would play them as they are.
Pick = tuple[Sequence[Move], Sequence[Move] | None]


def offered(view: "View") -> list[Move]:
    """What a seat may play now, or leave waiting."""
    return view.legal_moves() + view.early_moves()


def no_room(move: Move) -> IllegalMoveError:
    return IllegalMoveError("table.error.no_room", move=move)


class TablePlay:
    """As it stands, a game in which each turn is one move, made in turn."""

    # How much a move helps the others. A game that says so can be played gently, with children.
    kindness: Callable[["View", Move], float] | None = None
    bot_ratings: Mapping[str, float] = {}  # by level, from the arena: see docs/performance.md
    # What a quick game offers beside the usual rules: each is a number of players, and options.
    quick_variants: Sequence[tuple[int, Mapping[str, Value]]] = ()
    upsets: Collection[str] = ()  # kinds of event after which the same card would be another move
    bots_interject = False  # every bot, of any level, makes `casual`'s moves out of turn

    def first_picks(self, view: "View", moves: Sequence[Move]) -> list[Pick]:
        """For each of these offered card moves, picked first."""
        return [((), (move,)) for move in moves]

    def pick(self, view: "View", picked: Sequence[Move]) -> Pick:
        """For two or more card moves picked together, of which the first is offered."""
        raise no_room(picked[1])

    def is_midway(self, view: "View") -> bool:
        """Whether the seat to move has begun something that it has yet to finish."""
        return False

    def to_answer(self, view: "View") -> dict[str, list[str]]:
        """The cards that this seat must answer, oldest first, each with its cards that would."""
        return {}

    def why_no_answer(self, card: Card, on: Card) -> IllegalMoveError:
        raise NotImplementedError

    def target(self, view: "View") -> int | None:
        """The seat that is being played against. A waiting move lapses when this changes."""
        return None

    def invitation(self, view: "View") -> tuple[str, tuple[str, ...]] | None:
        """A round's stage, and what all can see that invites more cards. None if no pass stands.

        A pass lapses at a new stage; at a strict table, at anything new that invites.
        """
        return None


@cache
def table_play(game: str) -> TablePlay:
    own = part(game, "table")
    return own.PLAY if own else TablePlay()
