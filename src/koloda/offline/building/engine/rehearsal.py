"""A script that each build runs in the engine it has made: a little of all that a player can ask.

So a missing kernel or module, or a record that is laid out differently in WebAssembly, stops the
build. Each level is tried with only the files that are listed for it and for those before it.
"""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable

import koloda
from koloda.club import ratings
from koloda.coach import lessons, puzzles
from koloda.coach.reviewing import review_move
from koloda.engine.interface import action_for, game_after, length_of
from koloda.games.bots import bot_settings
from koloda.study.attempts import Attempt
from koloda.table.names import told_apart
from koloda.table.state import Seat

_WORK = 50  # for a search: enough to reach every kernel
_LONGEST = 300


def _play(game: str, level: str, players: int, moves: int) -> koloda.Game:
    played, bot = koloda.new(game, players, seed=0), koloda.bot(level, 0, work=_WORK)
    while played.turn is not None and length_of(played) < moves:
        played.play(bot.choose(played.view(played.turn)))
    return played


def _coach(game: str) -> None:
    played = _play(game, "casual", koloda.rules(game).default_players, _LONGEST)
    ending = game_after(played, length_of(played) - 2)
    view = ending.view(ending.turn)
    review_move(view, action_for(view, koloda.hint(view).move))
    if bot_settings(played.rules).solver:
        koloda.solve(ending)


async def main(load: Callable[[str, str], Awaitable[None]], *late_imports: str) -> None:
    for module in pkgutil.walk_packages(koloda.__path__, "koloda."):
        importlib.import_module(module.name)
    for name in late_imports:
        importlib.import_module(name)
    for game in koloda.GAMES:
        rules = koloda.rules(game)
        played = _play(game, "random", rules.default_players, 1)
        koloda.load(played.record().encode("utf-16")).view(0).sample(0)
        if lessons.has_lesson(game):
            for name in (game, *lessons.topics(game)):
                lessons.lesson(name, "ru")
        for level in koloda.LEVELS:
            await load(game, level)
            koloda.prepare(game, level)
            for net in bot_settings(rules).nets.values():
                _play(game, level, net.tables[0][0], 3)
            _play(game, level, rules.default_players, _LONGEST if level == "master" else 3)
        if rules.skill:
            _coach(game)
    Attempt(puzzles.collection()[0], "en").judge([], show_solution=True)
    typed = 'game = "дурак"\nhands = ["7ч 9т", "? ?"]\ntrump = "п"\nleader = 0\nmoves = "7ч/8ч"'
    koloda.load(typed.encode("cp1251")).view(0).sample(0)
    told_apart(Seat(player="one", name="Вера"), [Seat(player="other", name="Bepa")])
    ratings.after([ratings.Rating()], [ratings.Rating()], 1)
