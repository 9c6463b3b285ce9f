"""Whom to ask for the next move, when bots may also move out of turn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from koloda.bots.loading import one_line
from koloda.errors import KolodaError, quoted
from koloda.locales import Phrase

if TYPE_CHECKING:
    from koloda.bots import Bot
    from koloda.engine.game import Game
    from koloda.engine.view import View


class BotError(Exception):
    """A bot raised, or chose a move that it may not make. The cause is what was raised."""

    def __init__(self, seat: int, reason: Phrase) -> None:
        super().__init__(reason.say())
        self.seat, self.reason = seat, reason

    @classmethod
    def raised(cls, seat: int, error: BaseException) -> "BotError":
        return cls(seat, Phrase("terminal.error.bot.failed", why=one_line(error)))


def interjection(game: "Game", bots: Sequence[Any], moved: int) -> tuple[int, Any] | None:
    """The first seat that wants a move out of turn, from the one that has just moved, and its move.

    `bots` has an entry for each seat; one without `interject`, such as None, is passed over.
    """
    for step in range(len(bots)):
        seat = (moved + step) % len(bots)
        if seat != game.turn and getattr(bots[seat], "interject", None):
            view = game.view(seat)
            if (
                view.legal_moves()
                and (move := _ask(bots[seat], "interject", seat, view)) is not None
            ):
                return seat, move
    return None


def play_out(game: "Game", bots: Sequence["Bot"]) -> None:
    """Play to the end, or to a `BotError`, which leaves the game as the bot found it."""
    seat = None
    while (turn := game.turn) is not None:
        early = None if seat is None else interjection(game, bots, seat)
        seat, move = early or (turn, _ask(bots[turn], "choose", turn, game.view(turn)))
        try:
            game.play(move, None if seat == turn else seat)
        except KolodaError as error:
            reason = Phrase("terminal.error.bot.move", move=quoted(move), reason=error)
            raise BotError(seat, reason) from None


def _ask(bot: "Bot", method: str, seat: int, view: "View") -> Any:
    try:
        return getattr(bot, method)(view)
    except (Exception, SystemExit) as error:
        raise BotError.raised(seat, error) from error
