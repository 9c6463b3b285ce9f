"""The turn loop: whom to ask for the next move, when bots may also move out of turn.

`bots` has an entry for each seat, and None is a person.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from koloda.bots.loading import one_line
from koloda.errors import KolodaError, quoted
from koloda.locales import Phrase

if TYPE_CHECKING:
    from koloda.bots import Bot
    from koloda.engine.game import Game, View
    from koloda.moves import Move

Bots = Sequence["Bot | None"]


class BotError(Exception):
    """A bot raised, or chose a move that it may not make. The cause is what was raised."""

    def __init__(self, seat: int, reason: Phrase) -> None:
        super().__init__(reason.say())
        self.seat, self.reason = seat, reason

    @classmethod
    def raised(cls, seat: int, error: BaseException) -> "BotError":
        return cls(seat, Phrase("terminal.error.bot.failed", why=one_line(error)))


def turns(game: "Game", bots: Bots) -> Iterator[tuple[int, str]]:
    """Each bot's move, with its seat, until a person is to move or the game is over.

    The caller plays each move, and may then play others, or stop. Nobody has just moved when
    the loop starts, so it starts with the seat to move.
    """
    while game.turn is not None and bots[game.turn] is not None:
        yield from one_turn(game, bots)


def one_turn(game: "Game", bots: Bots) -> Iterator[tuple[int, str]]:
    """One pass of `turns`: the move of the bot to move, then all that follow it out of turn."""
    if (seat := game.turn) is None or (bot := bots[seat]) is None:
        return
    yield seat, _ask(bot, "choose", seat, game.view(seat))
    while game.turn is not None and (found := interjection(game, bots, seat)):
        yield found
        seat = found[0]


def interjection(game: "Game", bots: Bots, moved: int) -> tuple[int, str] | None:
    """The first seat that wants a move out of turn, from the one that has just moved, and its move.

    An entry without `interject` is passed over.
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


def play_out(game: "Game", bots: Bots) -> None:
    """Play all of `turns`, or to a `BotError`, which leaves the game as the bot found it."""
    for seat, move in turns(game, bots):
        try:
            game.play(move, None if seat == game.turn else seat)
        except KolodaError as error:
            reason = Phrase("terminal.error.bot.move", move=quoted(move), reason=error)
            raise BotError(seat, reason) from None


def needless_move(view: "View") -> "Move | None":
    """The word that may be said for a person, since they have no other move, now or early.

    Where saying it for them would tell others of their hand, the caller asks all the same.
    """
    moves = view.legal_moves() + view.early_moves()
    return moves[0] if moves in (["pass"], ["done"]) else None


def _ask(bot: object, method: str, seat: int, view: "View") -> Any:
    try:
        return getattr(bot, method)(view)
    except (Exception, SystemExit) as error:
        raise BotError.raised(seat, error) from error
