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
    from koloda.terminal.remote.guest import Guest
    from koloda.terminal.remote.person import Person
    from koloda.terminal.remote.robot import Robot
    from koloda.terminal.screen import Screen

    announce_compiling()
    player = None if bot is None else load_bot(bot)
    screen = Screen(lang)
    with seat_token(address, "--watch" if watch else bot or "", name) as (token, kept):
        if not (kept or watch):
            tell(Phrase("terminal.join.not_kept"))
        guest: Guest
        if player is None:
            guest = Person(screen, address, token, None if watch else name)
        else:
            called = name or (bot or "").rpartition(":")[2][:_LONGEST_NAME]
            guest = Robot(screen, address, token, called, player)
        code = 0
        try:
            guest.run(deals)
        except KeyboardInterrupt:
            code = INTERRUPTED
    if kept and guest.state and guest.state.mine:
        screen.line()
        screen.say("terminal.join.kept")
        flags = [*["--name", name] * bool(name), *["--bot", bot or ""] * bool(bot)]
        screen.command("join", address.link, *flags)
    return code
