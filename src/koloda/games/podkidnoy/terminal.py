"""How the terminal shows Podkidnoy."""

from dataclasses import replace
from typing import TYPE_CHECKING

from koloda.games.fool import terminal

if TYPE_CHECKING:
    from koloda.engine.game import View


def _remarks(view: "View") -> list[str]:
    empty_handed_fool = view.result and view.result.losers and not any(view.counts)
    return ["terminal.no_draws"] if empty_handed_fool else []


STYLE = replace(terminal.STYLE, bold=(*terminal.STYLE.bold, "redeal"), remarks=_remarks)
