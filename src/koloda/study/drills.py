"""The memory drill: part of a game between bots to watch, and the cards to be asked about."""

from itertools import count
from typing import NamedTuple

import koloda
from koloda.cards import Card, deck_of
from koloda.coach.puzzles.puzzle import GAME, YOU
from koloda.errors import whole_number
from koloda.locales import say
from koloda.study.frames import Json, Viewpoint

LEVEL = "casual"  # of both bots
_OPPONENT = "table.bot.0"
_SEEDS_A_DRILL = 1000
_COURT = ("J", "Q", "K", "A")


class _Level(NamedTuple):
    cards: str  # which are asked about
    discards: int  # bouts that are beaten off before the question


LEVELS = (
    _Level("trumps", 3),
    _Level("trumps", 6),
    _Level("trumps_and_aces", 6),
    _Level("all", 3),
    _Level("trumps_and_court", 7),
    _Level("all", 7),
)


def drill(seed: int, level: int, lang: str) -> Json:
    """From the first deal in which two or more of the cards asked about go, and two do not."""
    kind, discards = LEVELS[whole_number("level", level, 1, len(LEVELS)) - 1]
    names = [say("study.you", lang), say(_OPPONENT, lang)]
    viewpoint, seeds = Viewpoint(YOU, False, names, lang, you=True), count(seed * _SEEDS_A_DRILL)
    while True:
        game = koloda.new(GAME, seed=next(seeds))
        bot, frames, left = koloda.bot(LEVEL, game.seed), [viewpoint.frame(game)], discards
        while left and game.turn is not None:
            game.play(bot.choose(game.view(game.turn)))
            frames.append(viewpoint.frame(game))
            left -= any(event["kind"] == "discard" for event in frames[-1]["events"])
        view = game.view(YOU)
        asked = _asked(kind, view.table["trump"], int(view.options["cards"]))
        gone = [card for card in asked if card in view.discard]
        others = [card for card in asked if card not in (*gone, *view.hand)]
        if game.turn is not None and min(len(gone), len(others)) >= 2:
            about = {"game": GAME, "level": level, "levels": len(LEVELS), "cards": kind}
            question = {"trump": view.table["trump"], "asked": asked, "gone": gone}
            return about | question | {"names": names, "frames": frames}


def _asked(kind: str, trump: str, deck: int) -> list[Card]:
    ranks = {"trumps_and_aces": ("A",), "trumps_and_court": _COURT}.get(kind, ())
    return [c for c in deck_of(deck) if kind == "all" or c.suit == trump or c.rank in ranks]
