"""A user's own bot at a server's table."""

import importlib
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from koloda.bots import Bot, bot
from koloda.engine.view import View
from koloda.errors import KolodaError, quoted, suggestion
from koloda.moves import Move
from koloda.terminal.remote.address import Address
from koloda.terminal.remote.guest import Guest
from koloda.terminal.remote.line import Message
from koloda.terminal.remote.state import State
from koloda.terminal.screen import Screen

_NOT_THE_USERS = (str(Path(__file__).parents[2]), str(Path(traceback.__file__).parent), "<")


def load_bot(spec: str) -> Bot:
    """A level, `module:Class` or `file.py:Class`. Modules are looked for in this folder too."""
    source, colon, name = spec.rpartition(":")
    if not colon and spec.endswith(".py"):
        source, colon, name = spec, ":", ""
    if not colon:
        return bot(spec)
    if not (source and name):
        raise KolodaError("terminal.error.bot.spec", spec=quoted(spec))
    is_file = source.endswith(".py")
    with _users_code():
        sys.path.insert(0, str(Path(source).resolve().parent if is_file else Path.cwd()))
        names = runpy.run_path(source) if is_file else vars(importlib.import_module(source))
    if name not in names:
        classes = [known for known, value in names.items() if hasattr(value, "choose")]
        hint = suggestion(None, classes) if classes else ""
        raise KolodaError("terminal.error.bot.name", source=source, name=quoted(name), hint=hint)
    with _users_code():
        found = names[name]
        player: Bot = found() if callable(found) else found
    if not callable(getattr(player, "choose", None)):
        raise KolodaError("terminal.error.bot.choose", name=name)
    return player


@contextmanager
def _users_code() -> Iterator[None]:
    """Whatever it raises becomes one line that says where."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not frame.filename.startswith(_NOT_THE_USERS)]
        where = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
        why = f"{type(error).__name__}: {error}{where}"
        raise KolodaError("terminal.error.bot.failed", why=why) from error


class Robot(Guest):
    def __init__(
        self, screen: Screen, address: Address, token: str, name: str, player: Bot
    ) -> None:
        super().__init__(screen, address, token, name)
        self._player = player
        self._answered: tuple[object, ...] | None = None

    def _once(self, *question: object) -> bool:
        new, self._answered = question != self._answered, question
        return new

    def act(self, state: State) -> None:
        deal = state.deal
        if state.between_deals:
            number = deal and deal.number
            if "deal" in state.can and _wants_a_deal(state) and self._once(number, state.host):
                self.line.send("deal")
        elif deal and deal.asked and (view := deal.view):
            its_turn = view.turn == view.seat  # an attacker is asked early, too
            if its_turn and self._once(deal.number, "move", view.move):
                self.move(deal, view, [self._choose(view)])

    def _choose(self, view: View) -> Move:
        with _users_code():
            chosen = self._player.choose(view)
        try:
            move = Move(chosen)
            if refusal := view.refusal(move):
                raise refusal
        except KolodaError as error:
            raise error.within("terminal.error.bot.move", move=quoted(chosen)) from None
        return move

    def refused(self, sent: Message, code: str, text: str) -> None:
        """A move that was legal in its view has been overtaken, and a new state is coming."""
        if code not in ("outdated", "illegal", "refused"):
            raise KolodaError("terminal.error.server", text=text)


def _wants_a_deal(state: State) -> bool:
    """A bot is always ready. If hosting falls to it, it deals when the people are."""
    if not state.host:
        return state.mine is not None and not state.mine.ready
    others = [chair for chair in state.chairs if chair.kind == "person" and not chair.you]
    present = [chair for chair in others if chair.present]
    return bool(present) and all(chair.ready for chair in present)
