"""How the terminal shows Drunkard."""

from koloda.games.terminal import TerminalStyle

STYLE = TerminalStyle(bold=("tie",))
