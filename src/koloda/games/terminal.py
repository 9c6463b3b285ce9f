"""How the terminal shows a game that has no `terminal.py` of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from koloda.engine.parts import part
from koloda.engine.rules import Rules

if TYPE_CHECKING:
    from koloda.engine.game import View


@dataclass(frozen=True)
class TerminalStyle:
    """A game that differs from these defaults has its own, as `terminal.STYLE`."""

    # Kinds of event, beyond what all games share:
    bold: tuple[str, ...] = ()
    quiet: tuple[str, ...] = ()  # dim, and after a shorter pause
    together: tuple[str, ...] = ()  # one player's run of them is told as one
    opens_round: str | None = None  # starts a paragraph, where a replay shows the hands again

    roles: tuple[str, ...] = ()  # keys of `view.table` that name a seat; `terminal.tag.<role>`
    help: tuple[str, ...] = ()  # more phrases for `help`
    hints: Callable[["View"], list[str]] = lambda _: []  # phrases after the question
    remarks: Callable[["View"], list[str]] = lambda _: []  # phrases under the result
    sorts_replayed_hands: bool = False  # else they stand as they were dealt
    passes_openly: bool = False  # only with no card to play, so a pass made for you tells nothing


_USUAL = TerminalStyle()


def terminal_style(rules: Rules) -> TerminalStyle:
    own = part(rules.name, "terminal")
    style: TerminalStyle = own.STYLE if own else _USUAL
    return style
