"""`--help` in the user's language."""

import inspect
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from typer.core import TyperCommand, TyperGroup

from koloda.cli.common import language
from koloda.errors import KolodaError, quoted, suggestion
from koloda.games import GAMES, rules
from koloda.locales import Phrase, catalogue, say

Rows = list[tuple[str, str]]
Section = tuple[str, Rows]
_WIDEST_TERM = 26


def _words(text: str | None) -> str:
    """A key of the catalogue, or else the words themselves."""
    lang = language()
    if not text or text not in catalogue(lang):
        return text or ""
    *games, last = (_short_name(game, lang) for game in GAMES)
    return say(text, lang, games=games, last_game=last)


def _short_name(game: str, lang: str) -> str:
    """The first word of its title, if the game goes by that."""
    word = rules(game).title(lang).split()[0].lower()
    with suppress(KolodaError):
        if rules(word).name == game:
            return word
    return game


def _description(command: Any) -> str:
    key = f"cli.{command.name or 'koloda'}"
    return _words(key) if key in catalogue(language()) else inspect.cleandoc(command.help or "")


def _term(param: Any) -> str:
    value: str = param.metavar or param.name.upper()
    if param.param_type_name == "argument":
        return value.strip("[]")
    flags = ", ".join((*param.opts, *param.secondary_opts))
    return flags if param.is_flag else f"{flags} {value}"


def _parameters(command: Any, context: Any) -> Rows:
    rows = [(_term(param), _words(param.help)) for param in command.params if not param.hidden]
    return [*rows, (", ".join(context.help_option_names), _words("cli.help"))]


def _page(usage: str, description: str, sections: Iterable[Section]) -> Iterator[str]:
    width = max(40, min(100, shutil.get_terminal_size().columns - 1))
    yield say("cli.usage", language(), usage=usage)
    for paragraph in description.split("\n\n"):
        yield f"\n{textwrap.fill(paragraph, width)}"
    for heading, rows in sections:
        yield f"\n{heading}:"
        column = 4 + max((len(term) for term, _ in rows if len(term) <= _WIDEST_TERM), default=4)
        for term, text in rows:
            first, margin = f"  {term}  ".ljust(column), " " * column
            if len(first) > column or not text:
                yield first.rstrip()
                first = margin
            yield from textwrap.wrap(
                text, width, initial_indent=first, subsequent_indent=margin, break_on_hyphens=False
            )


def _examples(command: Any) -> list[Section]:
    key = f"cli.{command.name or 'koloda'}.examples"
    if key not in catalogue(language()):
        return []
    return [(_words("cli.examples"), [(line, "") for line in _words(key).split("\n")])]


class Command(TyperCommand):
    def more_help(self, context: Any) -> list[Section]:
        return []

    def get_help(self, ctx: Any) -> str:
        arguments = [
            _term(param) if param.required else f"[{_term(param)}]"
            for param in self.params
            if param.param_type_name == "argument"
        ]
        usage = " ".join([ctx.command_path, *arguments, _words("cli.usage.options")])
        sections = [(_words("cli.options"), _parameters(self, ctx)), *self.more_help(ctx)]
        return "\n".join(_page(usage, _description(self), [*sections, *_examples(self)]))


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        commands = [(name, _description(own).split("\n")[0]) for name, own in self.commands.items()]
        sections = [
            (_words("cli.commands"), commands),
            (_words("cli.options"), _parameters(self, ctx)),
            *_examples(self),
        ]
        return "\n".join(_page(_words("cli.usage.koloda"), _description(self), sections))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            try:
                hint = Phrase("error.did_you_mean", word=f"koloda play {rules(args[0]).name}")
            except KolodaError:
                hint = suggestion(args[0], self.commands)
            raise KolodaError("cli.error.command", name=quoted(args[0]), hint=hint)
        return super().resolve_command(ctx, args)
