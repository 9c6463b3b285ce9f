"""How the terminal shows Akulina."""

from koloda.games.terminal import TerminalStyle

STYLE = TerminalStyle(quiet=("pair",))
