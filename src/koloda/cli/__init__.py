"""The command line: one module a command, each with a function `command`.

`koloda --help` imports them all, so they import Numba, Rich and the server inside functions.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from koloda import __version__
from koloda.cli.common import Lang, choose_language, guarded
from koloda.cli.manual import Command, Group

COMMANDS = (
    "serve",
    "site",
    "backup",
    "players",
    "rename",
    "ban",
    "unban",
    "play",
    "join",
    "rules",
    "replay",
    "hint",
    "review",
    "verify",
    "simulate",
    "arena",
    "export",
    "solve",
    "train",
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"koloda {__version__}")
        raise typer.Exit


def _root(
    context: typer.Context,
    lang: Lang = "",
    version: Annotated[
        bool, typer.Option("--version", help="cli.version", is_eager=True, callback=_show_version)
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        raise typer.Exit(run(["serve", "--open", "--lang", lang]))


def _app() -> typer.Typer:
    app = typer.Typer(
        cls=Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for name in COMMANDS:
        module = import_module(f"koloda.cli.{name}")
        app.command(name, cls=getattr(module, "Command", Command))(module.command)
    return app


def _invoke(arguments: list[str]) -> object:
    """Not by calling the app, which would deal with errors in its own way first."""
    group = typer.main.get_command(_app())
    with group.make_context("koloda", arguments) as context:
        return group.invoke(context)


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and give its exit code."""
    choose_language(arguments)
    return guarded(lambda: _invoke(list(arguments)))


def main() -> NoReturn:
    sys.exit(run(sys.argv[1:]))
