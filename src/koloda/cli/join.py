"""`koloda join`."""

from typing import Annotated

import typer

from koloda.cli.common import INTERRUPTED, Lang, announce_compiling, tell
from koloda.errors import KolodaError, whole_number
from koloda.locales import Phrase

_MOST_DEALS = 10**6
_LONGEST_NAME = 20  # that a table takes


def command(
    url: Annotated[str, typer.Argument(help="cli.join.url")],
    name: Annotated[str, typer.Option("--name", help="cli.join.name")] = "",
    bot: Annotated[str | None, typer.Option(metavar="MODULE:CLASS", help="cli.join.bot")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="cli.join.watch")] = False,
    deals: Annotated[int | None, typer.Option(metavar="N", help="cli.join.deals")] = None,
    lang: Lang = "",
) -> int:
    from koloda.terminal.remote.address import Address, seat_token

    address = Address.read(url)
    if deals is not None:
        whole_number("--deals", deals, 1, _MOST_DEALS)
    if watch and (name or bot is not None):
        raise KolodaError("cli.error.watch")

    from koloda.bots.loading import load_bot
    from koloda.terminal.console.screen import Screen
    from koloda.terminal.remote.bot_client import BotClient
    from koloda.terminal.remote.client import Client
    from koloda.terminal.remote.person_client import PersonClient

    announce_compiling()
    player = None if bot is None else load_bot(bot)
    screen = Screen(lang)
    with seat_token(address, "--watch" if watch else bot or "", name) as (token, kept):
        if not (kept or watch):
            tell(Phrase("terminal.join.not_kept"))
        client: Client
        if player is None:
            client = PersonClient(screen, address, token, None if watch else name)
        else:
            called = name or (bot or "").rpartition(":")[2][:_LONGEST_NAME]
            client = BotClient(screen, address, token, called, player)
        code = 0
        try:
            client.run(deals)
        except KeyboardInterrupt:
            code = INTERRUPTED
    if kept and client.state and client.state.mine:
        screen.line()
        screen.say("terminal.join.kept")
        flags = [*["--name", name] * bool(name), *["--bot", bot or ""] * bool(bot)]
        screen.command("join", address.link, *flags)
    return code
