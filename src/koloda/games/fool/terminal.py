"""How the terminal shows both Fool games."""

from typing import TYPE_CHECKING

from koloda.games.terminal import TerminalStyle

if TYPE_CHECKING:
    from koloda.engine.game import View


def _hints(view: "View") -> list[str]:
    has_pair = len({card.rank for card in view.hand}) < len(view.hand)
    return ["terminal.hint.several"] * (view.phase == "lead" and has_pair)


STYLE = TerminalStyle(
    bold=("bout",),
    together=("lead", "throw_in"),
    opens_round="bout",
    roles=("leader", "defender"),
    help=("terminal.help.several",),
    hints=_hints,
    sorts_replayed_hands=True,
)
