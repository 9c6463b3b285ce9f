"""A user's own bot at a server's table."""

from koloda.bots import Bot
from koloda.bots.loading import users_code
from koloda.engine.game import View
from koloda.errors import KolodaError, quoted
from koloda.moves import Move
from koloda.terminal.console.screen import Screen
from koloda.terminal.remote.address import Address
from koloda.terminal.remote.client import Client
from koloda.terminal.remote.connection import Message
from koloda.terminal.remote.state import State
from koloda.turns import BotError, interjection


class BotClient(Client):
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
                self.connection.send("deal")
        elif deal and deal.asked and (view := deal.view):
            its_turn = view.turn == view.seat  # an attacker is asked early, too
            if its_turn and self._once(deal.number, "move", view.move):
                self.move(deal, view, self._moves(view))

    def _moves(self, view: View) -> list[Move]:
        """Its move, and the cards that it adds at once out of turn, so that they land together."""
        with users_code():
            chosen = self._player.choose(view)
        moves = [self._checked(view, chosen)]
        if not (moves[0].card and hasattr(self._player, "interject")):
            return moves
        ahead = view.sample(seed=0)  # within a round, a card laid brings nothing hidden to light
        assert view.seat is not None
        alone = [self._player if seat == view.seat else None for seat in range(view.players)]
        try:
            ahead.play(moves[0], view.seat)
            while ahead.round == view.round and (found := interjection(ahead, alone, view.seat)):
                moves.append(self._checked(ahead.view(view.seat), found[1]))
                ahead.play(moves[-1], view.seat)
        except BotError as error:
            raise KolodaError(error.reason.key, **error.reason.params) from error.__cause__
        return moves

    def _checked(self, view: View, chosen: str) -> Move:
        try:
            move = Move(chosen)
            if refusal := view.refusal(move):
                raise refusal
        except KolodaError as error:
            raise error.within("terminal.error.bot.move", move=quoted(chosen)) from None
        return move

    def refused(self, sent: Message, code: str, text: str) -> None:
        """A move that was legal in its view came too late, and a new state is coming."""
        if code not in ("outdated", "illegal", "refused"):
            raise KolodaError("terminal.error.server", text=text)


def _wants_a_deal(state: State) -> bool:
    """A bot is always ready. If hosting falls to it, it deals when the people are."""
    if not state.host:
        return state.mine is not None and not state.mine.ready
    others = [seat for seat in state.seats if seat.kind == "person" and not seat.you]
    present = [seat for seat in others if seat.present]
    return bool(present) and all(seat.ready for seat in present)
