"""Each game's rules as plain data, for the terminal, the browser and the docs.

A paragraph is the phrase `rules.<owner>.<section>.<number>`. Its owner is a game, its family,
or "all"; a section is its owners' paragraphs in the order of their numbers.
"""

from typing import TypedDict

from koloda.engine.rules import Option, Rules, Value
from koloda.games import family_of, rules
from koloda.locales import catalogue, say

SECTIONS = ("aim", "deal", "play", "end", "series", "variants")


class Section(TypedDict):
    heading: str
    paragraphs: list[str]


class Choice(TypedDict):
    value: Value
    label: str


class HouseRule(TypedDict):
    name: str
    label: str
    help: str
    default: Value
    values: list[Choice]


class Players(TypedDict):
    least: int
    most: int
    default: int


class Page(TypedDict):
    name: str
    title: str
    blurb: str
    aliases: list[str]
    players: Players
    sections: list[Section]
    options: list[HouseRule]


def page(game: str, lang: str = "en") -> Page:
    """The rules of the game of this name, ready for JSON."""
    chosen = rules(game)
    sections = [_section(chosen, name, lang) for name in SECTIONS]
    return {
        "name": chosen.name,
        "title": chosen.title(lang),
        "blurb": chosen.blurb(lang),
        "aliases": list(chosen.aliases),
        "players": {
            "least": chosen.players[0],
            "most": chosen.players[-1],
            "default": chosen.default_players,
        },
        "sections": [section for section in sections if section["paragraphs"]],
        "options": [_house_rule(option, lang) for option in chosen.options],
    }


def _section(game: Rules, name: str, lang: str) -> Section:
    owners = filter(None, ("all", game.name, family_of(game)))
    prefixes = tuple(f"rules.{owner}.{name}." for owner in owners)
    keys = [key for key in catalogue(lang) if key.startswith(prefixes)]
    keys.sort(key=lambda key: int(key.rpartition(".")[2]))
    return {
        "heading": say(f"rules.heading.{name}", lang),
        "paragraphs": [say(key, lang) for key in keys],
    }


def _house_rule(option: Option, lang: str) -> HouseRule:
    return {
        "name": option.name,
        "label": option.label(lang),
        "help": option.help(lang),
        "default": option.default,
        "values": [
            {"value": value, "label": option.describe(value, lang)} for value in option.values
        ],
    }
