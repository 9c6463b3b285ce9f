"""House rules as text: as flags on a command line, and as a line over a deal."""

from collections.abc import Mapping
from contextlib import suppress

from koloda.engine.rules import Option, Rules, RuleSet, Value
from koloda.errors import KolodaError


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def spelling(option: Option, value: Value) -> str:
    """Such as `--transfer`, `--no-swap-six` or `--throw-in leader`."""
    if isinstance(value, bool):
        return flag_of(option.name if value else f"no_{option.name}")
    return f"{flag_of(option.name)} {str(value).replace('_', '-')}"


def set_flag(named: RuleSet) -> str:
    return f"--rules {named.name}"


def choosable(game: Rules) -> list[Option]:
    return [option for option in game.options if len(option.values) > 1]


def unusual_rules(rules: Rules, players: int, options: Mapping[str, Value], lang: str) -> str:
    """The house rules that differ from the usual."""
    usual = {option.name: option.default for option in rules.options}
    with suppress(KolodaError):  # a table so large that the usual deck would not do
        usual = rules.check(players)
    return "; ".join(
        option.label(lang)
        if value is True
        else f"{option.label(lang)}: {option.describe(value, lang).lower()}"
        for option in rules.options
        if (value := options[option.name]) != usual[option.name] and value in option.values
        if not option.needs or options[option.needs]
    )
