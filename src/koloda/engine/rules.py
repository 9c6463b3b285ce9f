"""What a game is called, who can play it, and its house rules. Nothing here needs Numba."""

import importlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from types import ModuleType
from typing import Any

from koloda.cards import JOKERS, Card, deck_of, read_card, refuse_doubles, tidy
from koloda.errors import KolodaError, quoted, suggestion, whole_number
from koloda.locales import LANGUAGES, Phrase, catalogue, say

Value = bool | int | str
AUTO = "auto"

_YES_AND_NO = {
    **dict.fromkeys(("true", "yes", "on", "1", "да"), True),
    **dict.fromkeys(("false", "no", "off", "0", "нет"), False),
}


def plain(word: str) -> str:
    """A name with its case and its spacing taken out."""
    return "_".join(tidy(word[:100]).replace("-", " ").split())


def _first_phrase(keys: Sequence[str], lang: str, otherwise: str) -> str:
    return next((say(key, lang) for key in keys if key in catalogue(lang)), otherwise)


@dataclass(frozen=True)
class Option:
    """A house rule. The first of its values is the default."""

    game: str
    name: str
    values: tuple[Value, ...]
    needs: str | None = None  # the switch without which it changes nothing

    @property
    def default(self) -> Value:
        return self.values[0]

    def label(self, lang: str = "en") -> str:
        """A few words, for a form."""
        return self._say("", lang, self.name.replace("_", " ").capitalize())

    def help(self, lang: str = "en") -> str:
        """A line on what it changes."""
        return self._say(".help", lang, "")

    def describe(self, value: object, lang: str = "en") -> str:
        """One of its values, in a few words."""
        word = str(self.read(value))
        return self._say(f".{word.lower()}", lang, word.replace("_", " "))

    def read(self, value: object) -> Value:
        """The value meant, whether it is given as itself or as typed."""
        if type(value) is type(self.default) and value in self.values:
            return value
        typed = plain(value if isinstance(value, str) else quoted(value).removeprefix("np."))
        spellings: Mapping[str, Value] = {plain(str(known)): known for known in self.values}
        if isinstance(self.default, bool):
            spellings = _YES_AND_NO
        elif hasattr(value, "__index__") and not isinstance(value, bool):
            with suppress(KolodaError):
                typed = str(whole_number(self.name, value, 0, 99))
        with suppress(KolodaError):
            typed = typed if typed in spellings else plain(read_card(typed))
        if typed.rstrip("_") in spellings:
            return spellings[typed.rstrip("_")]
        hint = suggestion(typed, [str(known).lower() for known in self.values])
        if self.name == "cards" and "jokers" in _defaults(rules_of(self.game)):
            decks = {str(size + len(JOKERS)): size for size in self.values if isinstance(size, int)}
            hint = Phrase("error.jokers_on_top", size=decks[typed]) if typed in decks else hint
        raise KolodaError("error.option_value", option=self.name, value=quoted(value), hint=hint)

    def _say(self, suffix: str, lang: str, otherwise: str) -> str:
        """The game's own wording, or else the one that games share."""
        keys = (f"option.{self.game}.{self.name}", f"option.{self.name}", "option")
        return _first_phrase([key + suffix for key in keys], lang, otherwise)


def options(
    game: str, needs: Mapping[str, str] = {}, /, **values: tuple[Value, ...]
) -> tuple[Option, ...]:
    return tuple(Option(game, name, choices, needs.get(name)) for name, choices in values.items())


@dataclass(frozen=True, eq=False)
class RuleSet:
    """House rules that go by a name. Those that it leaves out have their defaults."""

    game: str
    name: str
    options: Mapping[str, Value]
    players: int | None = None  # where the game's usual number will not do

    def title(self, lang: str = "en") -> str:
        return self._say("", lang, self.name.replace("_", " ").capitalize())

    def help(self, lang: str = "en") -> str:
        """A line on how it is played."""
        return self._say(".help", lang, "")

    def _say(self, suffix: str, lang: str, otherwise: str) -> str:
        return _first_phrase([f"rule_set.{self.game}.{self.name}{suffix}"], lang, otherwise)


@dataclass(frozen=True, eq=False)
class Rules:
    """One of the games. A game's package subclasses this where it has more to say."""

    name: str
    aliases: tuple[str, ...]
    players: range
    default_players: int
    options: tuple[Option, ...]
    round_name: str  # "bout", "trick", "pull" or "turn"
    skill: bool = True  # false where no choice changes the chances
    # These two only describe the game, to users and to clients.
    has_fool: bool = False  # the loser is the fool, and deals
    offers_cut: bool = False
    rule_sets: tuple[RuleSet, ...] = ()  # the first has the defaults

    def title(self, lang: str = "en") -> str:
        return _first_phrase([f"game.{self.name}"], lang, self.name.replace("_", " ").capitalize())

    def blurb(self, lang: str = "en") -> str:
        """The game in a line."""
        return _first_phrase([f"game.{self.name}.blurb"], lang, "")

    say = title

    def option(self, name: str) -> Option:
        found = self._by_name.get(name) or self._by_name.get(plain(name))
        if not found:
            hint = suggestion(name, self._by_name)
            raise KolodaError("error.option", game=self, option=quoted(name), hint=hint)
        return found

    def rule_set(self, name: str) -> RuleSet:
        """By its name or title, or by the name of the one rule that it adds, in any language."""
        if not self.rule_sets:
            raise KolodaError("error.no_rule_sets", game=self)
        # From the loosest name to the strictest, which wins.
        called = dict.fromkeys(self.aliases, self.rule_sets[0])
        for known, option in product(self.rule_sets, self.options):
            if known.options == {rule: True for rule in (option.name, option.needs) if rule}:
                called |= dict.fromkeys((option.name, *map(option.label, LANGUAGES)), known)
        for known in self.rule_sets:
            called |= dict.fromkeys((known.name, *map(known.title, LANGUAGES)), known)
        by_name = {plain(word): known for word, known in called.items()}
        if isinstance(name, str) and plain(name) in by_name:
            return by_name[plain(name)]
        hint = suggestion(name, [known.name for known in self.rule_sets])
        raise KolodaError("error.rule_set", game=self, name=quoted(name), hint=hint)

    def check(self, players: int | None = None, **options: object) -> dict[str, Value]:
        """Refuse a table that cannot be dealt; else give every option's value."""
        return dict(read_settings(self, players, None, options).options)

    def team(self, seat: int, options: Mapping[str, Value]) -> int | None:
        """The side that a seat plays on; None where each plays alone."""
        return None

    @cached_property
    def _by_name(self) -> dict[str, Option]:
        return {option.name: option for option in self.options}

    def __reduce__(self) -> tuple[Any, ...]:
        return rules_of, (self.name,)

    def __repr__(self) -> str:
        return f"koloda.rules({self.name!r})"


def _package(name: str) -> ModuleType:
    return importlib.import_module(f"koloda.games.{name}")


def rules_of(name: str) -> Rules:
    rules: Rules = _package(name).RULES
    return rules


class Limits:
    """Which tables can be dealt. A game's package may have a subclass of the same name."""

    least_hand = 2  # cards that the deck must have for each player

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def default_deck(self, players: int) -> int:
        """The deck for `cards="auto"`, in a game that offers it."""
        raise NotImplementedError

    def check_cards(
        self, cards: Sequence[Card], size: int | None, jokers: bool, whole: bool
    ) -> None:
        """Refuse cards that are not of a deck of this size or, if `whole`, not all of it."""
        if size is None and not whole:
            return
        if size is None:  # the standard deck that it is closest to
            sizes = deck_sizes(self.rules)
            size = min(sizes, key=lambda size: len(set(cards) ^ set(deck_of(size))))
        if strange := sorted(set(cards) - set(deck_of(size, jokers))):
            raise KolodaError("error.strange_cards", size=size, cards=strange)
        if whole and (missing := sorted(set(deck_of(size, jokers)) - set(cards))):
            raise KolodaError("error.missing_cards", size=size, cards=missing)

    def check_options(self, players: int, values: Mapping[str, Value]) -> None:
        """Refuse options that do not suit this many players."""


@cache
def _limits(rules: Rules) -> Limits:
    limits: Limits = getattr(_package(rules.name), "Limits", Limits)(rules)
    return limits


@cache
def _defaults(rules: Rules) -> dict[str, Value]:
    return {option.name: option.default for option in rules.options}


def deck_sizes(rules: Rules) -> list[int]:
    return [size for size in rules.option("cards").values if isinstance(size, int)]


@dataclass(frozen=True, slots=True)
class Settings:
    """A table that has been checked. `options["cards"]` counts the cards in play, jokers aside."""

    rules: Rules
    players: int
    dealer: int
    options: Mapping[str, Value]

    @property
    def deck(self) -> tuple[Card, ...]:
        """Before a shuffle."""
        return deck_of(int(self.options["cards"]), bool(self.options.get("jokers")))

    def house_rules(self) -> dict[str, Value]:
        """The options that differ from the defaults, the deck's size aside."""
        return {
            name: value
            for name, value in self.options.items()
            if name != "cards" and value != _defaults(self.rules)[name]
        }

    def seat(self, seat: object) -> int:
        if type(seat) is int and 0 <= seat < self.players:
            return seat
        return whole_number("seat", seat, 0, self.players - 1)


def read_players(rules: Rules, players: object) -> int:
    if players is None:
        return rules.default_players
    least, most = rules.players[0], rules.players[-1]
    try:
        return whole_number("players", players, least, most)
    except KolodaError:
        raise KolodaError(
            "error.players", game=rules, least=least, most=most, value=quoted(players)
        ) from None


def read_settings(
    rules: Rules,
    players: object,
    dealer: object,
    chosen: Mapping[str, object],
    cards: Sequence[Card] | None = None,
    dealt: bool = True,
) -> Settings:
    """Check a table. `cards` is a given deck or, unless `dealt`, those of a position."""
    limits, seats, values = _limits(rules), read_players(rules, players), _defaults(rules).copy()
    for name, value in chosen.items():
        if value is not None:
            option = rules.option(name)
            values[option.name] = option.read(value)
    size, jokers = values["cards"], bool(values.get("jokers"))
    assert isinstance(size, int | str)
    if cards is None:
        size = limits.default_deck(seats) if isinstance(size, str) else size
        count = size + jokers * len(JOKERS)
    else:
        refuse_doubles(cards)
        given_jokers = [card for card in JOKERS if card in cards]
        if given_jokers and not jokers:
            key = "error.jokers_off" if "jokers" in values else "error.no_jokers"
            raise KolodaError(key, card=given_jokers[0], game=rules)
        asked = size if chosen.get("cards") not in (None, AUTO) else None
        limits.check_cards(cards, None if isinstance(asked, str) else asked, jokers, dealt)
        size, count = len(cards) - len(given_jokers), len(cards)
    values["cards"] = size
    if dealt and count < (needed := seats * limits.least_hand):
        raise KolodaError("error.small_deck", players=seats, needed=needed, count=count)
    limits.check_options(seats, values)
    deals = seats - 1 if dealer is None else whole_number("dealer", dealer, 0, seats - 1)
    return Settings(rules, seats, deals, values)
