"""What a page needs before any table: the games, their options, and its words. None needs Numba."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import koloda
from koloda import locales
from koloda.coach.lessons import has_lesson, topics
from koloda.games.table import table_play
from koloda.locales import LANGUAGES, say
from koloda.table import pace, protocol
from koloda.table.core.seating import DEFAULT_LEVEL
from koloda.table.phrases import PHRASES, REACTIONS, text_of
from koloda.table.protocol import documents

_CLOCKS = [0, 15, 30, 60, 120]
# Of Yaga, Leshy and the rest, where a page offers them as opponents. Any can play at any level.
_USUAL_LEVELS = (
    *("casual", "casual", "expert", "master", "novice", "random"),
    *("expert", "novice", "master", "novice", "expert", "casual", "skilled"),
)
_LOCALES = Path(locales.__file__).parent


def catalogue(lang: str, own_bots: tuple[str, ...] = ()) -> documents.Catalogue:
    def named(kind: str, names: tuple[str, ...]) -> list[documents.Named]:
        return [{"name": name, "text": say(f"table.{kind}.{name}", lang)} for name in names]

    own: list[documents.Named] = [{"name": b, "text": b.rpartition(":")[2]} for b in own_bots]
    return {
        "protocol": protocol.VERSION,
        "version": koloda.__version__,
        "lang": lang,
        "languages": [*LANGUAGES],
        "games": [_game(koloda.rules(name), lang) for name in koloda.GAMES],
        "levels": named("level", koloda.LEVELS) + own,
        "default_level": DEFAULT_LEVEL,
        "characters": [
            {"id": number, "name": say(f"table.bot.{number}", lang), "level": level}
            for number, level in enumerate(_USUAL_LEVELS)
        ],
        "paces": named("pace", pace.FOR_PEOPLE),
        "clocks": _CLOCKS,
        "phrases": [{"id": phrase, "text": text_of(phrase, lang)} for phrase in PHRASES],
        "reactions": [
            {"id": reaction, "emoji": emoji, "text": text_of(reaction, lang)}
            for reaction, emoji in REACTIONS.items()
        ],
        "limits": {
            "name": protocol.LONGEST_NAME,
            "seats": protocol.MOST_SEATS,
            "message": protocol.LARGEST,
        },
    }


def strings(lang: str, part: str | None = None) -> dict[str, Any]:
    """The page's own phrases. All else that it says comes from the server as text."""
    if part is not None:
        return _phrases(lang, f"web-{part}")
    found = {k: v for k, v in locales.catalogue(lang).items() if k.startswith(("game.", "move."))}
    for path in sorted(_LOCALES.glob("en/web.*json")):
        found |= _phrases(lang, path.stem)
    return found


@cache
def parts() -> frozenset[str]:
    """The sets of phrases that a page fetches only when it needs them."""
    return frozenset(path.stem.removeprefix("web-") for path in _LOCALES.glob("en/web-*.json"))


def _phrases(lang: str, name: str) -> dict[str, Any]:
    return dict(json.loads((_LOCALES / lang / f"{name}.json").read_text(encoding="utf-8")))


def _game(rules: koloda.Rules, lang: str) -> documents.Game:
    return {
        "name": rules.name,
        "title": rules.title(lang),
        "blurb": rules.blurb(lang),
        "players": {
            "least": rules.players[0],
            "most": min(rules.players[-1], protocol.MOST_SEATS),
            "default": rules.default_players,
        },
        "skill": rules.skill,
        "has_fool": rules.has_fool,
        "offers_cut": rules.offers_cut,
        "lesson": has_lesson(rules.name),
        "topics": [
            {
                "name": name,
                "title": say(f"lesson.{name}.title", lang),
                "blurb": say(f"lesson.{name}.blurb", lang),
            }
            for name in topics(rules.name)
        ],
        "gentle": table_play(rules.name).kindness is not None,
        "round_name": rules.round_name,
        "bot_ratings": {k: round(v) for k, v in table_play(rules.name).bot_ratings.items()},
        "options": [
            {
                "name": option.name,
                "label": option.label(lang),
                "help": option.help(lang),
                "default": option.default,
                "values": [{"value": v, "text": option.describe(v, lang)} for v in option.values],
                "needs": option.needs,
            }
            for option in rules.options
        ],
        "rule_sets": [
            {
                "name": named.name,
                "title": named.title(lang),
                "help": named.help(lang),
                "options": dict(named.options),
                "players": named.players,
            }
            for named in rules.rule_sets
        ],
    }
