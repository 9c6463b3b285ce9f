"""House rules as flags, made from what each game says of its own options."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import typer

from koloda.cli import manual
from koloda.cli.common import language, listed, tell
from koloda.engine.rules import Option, Rules, plain
from koloda.errors import KolodaError, quoted
from koloda.games import GAMES, rules
from koloda.locales import Phrase, say
from koloda.terminal.render.house_rules import choosable, flag_of, set_flag, spelling

_IS_SWITCH = {
    option.name: isinstance(option.default, bool)
    for game in GAMES
    for option in rules(game).options
}
_RULE_SET = "rules"
_IS_SWITCH[_RULE_SET] = False
_CHOSEN, _SETS, _NAMED = "koloda.house_rules", "koloda.rule_sets", "koloda.games_named"


class GameCommand(manual.Command):
    """Takes the house rules out before parsing: which of them exist depends on the game."""

    more_flags = (
        *map(flag_of, _IS_SWITCH),
        *(flag_of(f"no_{name}") for name, switch in _IS_SWITCH.items() if switch),
    )

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        chosen: dict[str, object] = {}
        sets: list[str] = []
        rest, words = [], iter(args)
        for word in words:
            flag, equals, value = word.partition("=")
            name = flag[2:].replace("-", "_") if flag.startswith("--") else ""
            if name.startswith("no_") and _IS_SWITCH.get(name[3:]) and not equals:
                chosen[name[3:]] = False
            elif name not in _IS_SWITCH:
                rest.append(word)
            elif equals or _IS_SWITCH[name]:
                chosen[name] = value if equals else True
            else:
                chosen[name] = value = next(words, "--")
                if value.startswith("--"):
                    raise KolodaError("cli.error.no_value", flag=flag)
            if name == _RULE_SET:
                sets += listed(str(chosen.pop(name)))
        ctx.meta[_CHOSEN], ctx.meta[_SETS], ctx.meta[_NAMED] = chosen, sets, _games_among(rest)
        return super().parse_args(ctx, rest)

    def more_help(self, context: Any) -> list[manual.Section]:
        lang, sections = language(), []
        for game in context.meta.get(_NAMED) or map(rules, GAMES):
            sets = [(set_flag(s), f"{s.title(lang)}. {s.help(lang)}.") for s in game.rule_sets]
            switches = [_row(option, lang) for option in choosable(game)]
            if sets:
                sections.append((say("cli.rule_sets", lang, game=game), sets))
            sections.append((say("cli.house_rules", lang, game=game), switches))
        return sections


def _games_among(words: list[str]) -> list[Rules]:
    for word in words:
        with suppress(KolodaError):
            return [rules(word)]
    return []


def _row(option: Option, lang: str) -> tuple[str, str]:
    if isinstance(option.default, bool):
        off = say("cli.rule.off", lang, rule=option.label(lang))
        return spelling(option, not option.default), off if option.default else option.help(lang)
    values = [spelling(option, value).split()[1] for value in option.values]
    help_line = say("cli.rule.choice", lang, help=option.help(lang), default=values[0])
    return f"{flag_of(option.name)} {'|'.join(values)}", help_line


def any_given(context: typer.Context) -> bool:
    return bool(context.meta[_CHOSEN] or context.meta[_SETS])


def given(context: typer.Context, game: Rules, swept: Iterable[str] = ()) -> dict[str, Any]:
    """The house rules on the command line, checked against this game. Named sets add up."""
    options = {option.name: option for option in game.options}
    chosen = context.meta[_CHOSEN]
    values: dict[str, Any] = {}
    for name in context.meta[_SETS]:
        values |= game.rule_set(name).options
    for name, typed in chosen.items():
        if name not in options:
            flags = [flag_of(option.name) for option in choosable(game)]
            raise KolodaError("cli.error.house_rule", game=game, flag=flag_of(name), flags=flags)
        try:
            values[name] = options[name].read(typed)
        except KolodaError as error:
            raise KolodaError(
                error.key, option=flag_of(name), value=quoted(typed), hint=error.params["hint"]
            ) from None
    in_play = {name for name, value in values.items() if value} | set(map(plain, swept))
    for name, option in options.items():
        if name in in_play and option.needs and option.needs not in in_play:
            tell(Phrase("cli.rule.needs", flag=flag_of(name), needs=flag_of(option.needs)))
    return values


def table_size(game: Rules, least: int, options: dict[str, Any]) -> int:
    """The usual number of players, or the next that seats `least` and suits the house rules."""
    first = max(least, game.default_players)
    for players in range(first, game.players.stop):
        with suppress(KolodaError):
            game.check(players, **options)
            return players
    return first
