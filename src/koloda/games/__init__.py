"""The games, a package each."""

from koloda.engine.rules import Rules, plain
from koloda.errors import KolodaError, quoted, suggestion
from koloda.games import akulina, drunkard, nine, podkidnoy, prostoy

_ALL = (akulina.RULES, nine.RULES, podkidnoy.RULES, prostoy.RULES, drunkard.RULES)
_BY_NAME = {plain(name): game for game in _ALL for name in (game.name, *game.aliases)}

GAMES = tuple(game.name for game in _ALL)


def rules(game: str) -> Rules:
    """The game of this name: any of its names, in any letter case."""
    found = isinstance(game, str) and (_BY_NAME.get(game) or _BY_NAME.get(plain(game)))
    if not found:
        names = (name.replace("_", " ") for name in _BY_NAME)
        raise KolodaError("error.game", name=quoted(game), hint=suggestion(game, names, GAMES))
    return found
