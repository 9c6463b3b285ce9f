"""What a page needs before any table: the games, their options, and its words. None needs Numba."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import koloda
from koloda import locales
from koloda.locales import LANGUAGES, say
from koloda.table import messages, pace
from koloda.table.phrases import PHRASES, REACTIONS, text_of
from koloda.table.seating import DEFAULT_LEVEL

_CLOCKS = (0, 15, 30, 60, 120)
_LOCALES = Path(locales.__file__).parent


def catalogue(lang: str) -> dict[str, Any]:
    def named(kind: str, names: tuple[str, ...]) -> list[dict[str, str]]:
        return [{"name": name, "text": say(f"table.{kind}.{name}", lang)} for name in names]

    return {
        "protocol": messages.PROTOCOL,
        "version": koloda.__version__,
        "lang": lang,
        "languages": LANGUAGES,
        "games": [_game(koloda.rules(name), lang) for name in koloda.GAMES],
        "levels": named("level", koloda.LEVELS),
        "default_level": DEFAULT_LEVEL,
        "paces": named("pace", pace.FOR_PEOPLE),
        "clocks": _CLOCKS,
        "phrases": [{"id": phrase, "text": text_of(phrase, lang)} for phrase in PHRASES],
        "reactions": [
            {"id": reaction, "emoji": emoji, "text": text_of(reaction, lang)}
            for reaction, emoji in REACTIONS.items()
        ],
        "limits": {
            "name": messages.LONGEST_NAME,
            "seats": messages.MOST_SEATS,
            "message": messages.LARGEST,
        },
    }


def strings(lang: str, part: str | None = None) -> dict[str, Any]:
    """The page's own phrases. All else that it says comes from the server as text."""
    if part is not None:
        return _phrases(lang, f"web-{part}")
    shared = {k: v for k, v in locales.catalogue(lang).items() if k.startswith(("game.", "move."))}
    return shared | _phrases(lang, "web")


@cache
def parts() -> frozenset[str]:
    """The sets of phrases that a page fetches only when it needs them."""
    return frozenset(path.stem.removeprefix("web-") for path in _LOCALES.glob("en/web-*.json"))


def _phrases(lang: str, name: str) -> dict[str, Any]:
    return dict(json.loads((_LOCALES / lang / f"{name}.json").read_text(encoding="utf-8")))


def _game(rules: koloda.Rules, lang: str) -> dict[str, Any]:
    return {
        "name": rules.name,
        "title": rules.title(lang),
        "blurb": rules.blurb(lang),
        "players": {
            "least": rules.players[0],
            "most": min(rules.players[-1], messages.MOST_SEATS),
            "default": rules.default_players,
        },
        "skill": rules.skill,
        "has_fool": rules.has_fool,
        "offers_cut": rules.offers_cut,
        "round_name": rules.round_name,
        "options": [
            {
                "name": option.name,
                "label": option.label(lang),
                "help": option.help(lang),
                "default": option.default,
                "values": [{"value": v, "text": option.describe(v, lang)} for v in option.values],
            }
            for option in rules.options
        ],
    }
