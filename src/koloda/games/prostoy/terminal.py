"""How the terminal shows Prostoy."""

from koloda.games.fool import terminal

STYLE = terminal.STYLE
