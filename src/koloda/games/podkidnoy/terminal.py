"""How the terminal shows Podkidnoy."""

from koloda.games.fool import terminal

STYLE = terminal.STYLE
