"""English and Russian: one catalogue for Python and the browser.

A language is a folder of JSON files with flat keys. A value is a template with `{name}` holes,
or an object of plural forms chosen by the parameter `count`.

A game's own phrases are in its folder, as `locales/LANG.json`. English stands in for any that it
has not translated.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

LANGUAGES = ("en", "ru")

Entry = str | dict[str, str]


@cache
def catalogue(lang: str) -> Mapping[str, Entry]:
    """Every phrase of a language; of English, for a language that Koloda does not speak."""
    lang = lang if lang in LANGUAGES else "en"
    paths = sorted((Path(__file__).parent / lang).glob("*.json"))
    for language in dict.fromkeys(("en", lang)):
        paths += _games_files(language)
    entries: dict[str, Entry] = {}
    for path in paths:
        entries |= json.loads(path.read_text(encoding="utf-8"))
    return entries


def _games_files(lang: str) -> list[Path]:
    games = find_spec("koloda.games")
    assert games and games.submodule_search_locations
    folders = map(Path, games.submodule_search_locations)
    return sorted(path for folder in folders for path in folder.glob(f"*/locales/{lang}.json"))


def plural_form(count: int, lang: str) -> str:
    """The CLDR plural category, as `Intl.PluralRules` names it."""
    if lang != "ru":
        return "one" if count == 1 else "other"
    if 11 <= count % 100 <= 14:
        return "many"
    return {1: "one", 2: "few", 3: "few", 4: "few"}.get(count % 10, "many")


class Phrase:
    """Something to say, in a language that is chosen later."""

    def __init__(self, key: str, /, **params: object) -> None:
        self.key = key
        self.params = params

    def say(self, lang: str = "en") -> str:
        return say(self.key, lang, **self.params)

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"<Phrase {self.say()!r}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Phrase):
            return NotImplemented
        return (self.key, self.params) == (other.key, other.params)

    def __hash__(self) -> int:
        return hash(self.key)


def say(key: str, lang: str = "en", /, **params: object) -> str:
    entry = catalogue(lang)[key]
    if isinstance(entry, dict):
        count = params["count"]
        assert isinstance(count, int)
        entry = entry.get(plural_form(count, lang)) or entry["other"]  # English may stand in
    return entry.format_map({name: _spell(value, lang) for name, value in params.items()})


def _spell(value: object, lang: str) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_spell(item, lang) for item in value)
    speak = getattr(value, "say", None)
    return str(speak(lang) if speak else value)
