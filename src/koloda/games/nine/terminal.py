"""How the terminal shows Nine."""

from koloda.games.terminal import TerminalStyle

STYLE = TerminalStyle(passes_openly=True)
