"""A person at a server's table."""

from contextlib import suppress

from koloda.engine.game import View
from koloda.errors import IllegalMoveError, KolodaError
from koloda.moves import Move
from koloda.terminal.console.commands import Command, read_command
from koloda.terminal.console.screen import Screen
from koloda.terminal.console.typed_moves import named_moves, play_line, read_line
from koloda.terminal.remote.address import Address
from koloda.terminal.remote.client import Client
from koloda.terminal.remote.connection import Incoming, Message
from koloda.terminal.remote.keyboard import Keyboard
from koloda.terminal.remote.state import Deal, State
from koloda.terminal.render.hand import show_hand
from koloda.terminal.render.help import show_help, show_rules_in_force
from koloda.terminal.render.rule_page import show_rules
from koloda.terminal.render.table import show_table, show_turn
from koloda.turns import needless_move

_COMMANDS = ("table", "score", "rules", "auto", "deal", "nudge", "bot", "return", "host", "level")
_ENDINGS = ("resign", "leave", "quit")


class PersonClient(Client):
    def __init__(self, screen: Screen, address: Address, token: str, name: str | None) -> None:
        super().__init__(screen, address, token, name)
        self._keyboard = Keyboard(self.inbox)
        self._question: tuple[object, ...] | None = None  # the one on the screen
        self._shown: tuple[Deal, View] | None = None  # whose moves the numbers stand for
        self._offered: tuple[int, int] | None = None  # deal and round, of a move out of turn
        self._resigning = False
        self._ways_on: list[str] = []  # the lines last shown

    def act(self, state: State) -> None:
        self._offer_ways_on(state)
        asked = self._between_deals(state) if state.between_deals else self._in_a_deal(state.deal)
        if not asked:
            self._question = self._shown = None
        if asked and not self.connection.busy:
            self.screen.prompt()
        elif not asked and self.screen.pictures and self.screen.typed:
            self.screen.prompt(self._waiting_for(state))
        if self.screen.typed or (asked and not self.connection.busy):
            self._keyboard.want()

    def _offer_ways_on(self, state: State) -> None:
        deal = None if state.between_deals else state.deal
        possible = {
            "nudge": "nudge" in state.can,
            "bot": deal and deal.view and deal.view.turn in deal.replaceable,
            "host": "claim_host" in state.can,
            "return": deal and deal.stood_in,
        }
        offers = [self.screen.words(f"terminal.join.{way}") for way in possible if possible[way]]
        lines = [state.held_up, *offers]
        for line in filter(None, lines):
            if line not in self._ways_on:
                self.screen.line(line, "green", indent=2)
        self._ways_on = lines

    def _waiting_for(self, state: State) -> str:
        deal = state.deal
        if deal is None or state.between_deals:
            return self.screen.words("terminal.join.waiting")
        early = [move for move in deal.view.early_moves() if move.card] if deal.view else []
        if early and deal.asked:
            return self.screen.words("terminal.join.early", turn=deal.headline, moves=early)
        return deal.headline

    def _is_new(self, *question: object) -> bool:
        new, self._question = question != self._question, question
        return new

    def _between_deals(self, state: State) -> bool:
        self._shown = None
        number = state.deal and state.deal.number
        asked = "deal" in state.can and (state.host or not (state.mine and state.mine.ready))
        if asked and self._is_new(number, state.host):
            if "cut" in state.can:
                self.screen.say("terminal.join.cut")
            if advice := state.suggestion:
                self.screen.say("terminal.join.level", why=advice.text, level=advice.level)
            key = "terminal.join.deal" if state.host else "terminal.join.ready"
            self.screen.say(key, "bold green")
        return asked

    def _in_a_deal(self, deal: Deal | None) -> bool:
        if deal is None or (view := deal.view) is None:
            return False
        if view.turn != view.seat or not deal.asked:
            words = [move for move in view.legal_moves() if move.word not in ("lay", "pass")]
            if words and view.turn != view.seat and self._offered != (deal.number, view.round):
                self._offered = deal.number, view.round
                self.screen.say("terminal.join.out_of_turn", "green", moves=words)
            return False
        if self._is_new(deal.number, "move", view.move):
            self._shown = deal, view
            if needless_move(view) == "done":
                self.move(deal, view, view.legal_moves())
            else:
                show_turn(self.screen, view, deal.names, deal.tags)
                if deal.seconds is not None:
                    self.screen.say("terminal.join.clock", "yellow", seconds=round(deal.seconds))
        return True

    def refused(self, sent: Message, code: str, text: str) -> None:
        self.screen.line(text[:1].upper() + text[1:], "yellow")

    def typed(self, incoming: Incoming) -> None:
        self._keyboard.got()
        if incoming.kind == "closed":
            self.gone = True
            return
        assert self.state is not None
        line = self.screen.answered(incoming.content)
        command = read_command(line)
        resigning, self._resigning = self._resigning, False
        try:
            if resigning and command == Command("yes"):
                self.connection.send("give_up", deal=self._deal(self.state).number)
            elif resigning:
                return
            elif command:
                self._obey(command.name, self.state)
            elif not self.state.between_deals:
                self._play(line, self._deal(self.state))
            elif line:
                raise IllegalMoveError("terminal.error.no_deal")
            elif "deal" in self.state.can:
                self.connection.send("deal")
        except KolodaError as error:
            self.screen.refuse(error)
        finally:
            if self.screen.typed and not self.gone:  # `quit` must work with no connection
                self._keyboard.want()

    def _deal(self, state: State) -> Deal:
        if state.deal is None or state.between_deals:
            raise IllegalMoveError("terminal.error.no_deal")
        return state.deal

    def _play(self, line: str, deal: Deal) -> None:
        if self._shown and not self.connection.busy:
            deal, view = self._shown
            self.move(deal, view, _whole(view, read_line(line, view, self.screen.lang)))
        elif line.replace(" ", "").isdecimal():
            raise IllegalMoveError("illegal.not_your_turn")
        elif deal.view and (moves := named_moves(line, deal.view)):  # early or out of turn
            self.move(deal, deal.view, moves)

    def _obey(self, name: str, state: State) -> None:
        match name:
            case "help":
                show_help(self.screen, state.rules, _COMMANDS + _ENDINGS)
            case "rules" if state.deal and state.deal.view and not state.between_deals:
                show_rules_in_force(self.screen, state.deal.view)
            case "rules":
                show_rules(self.screen, state.rules.name)
            case "score":
                self.narrator.show_score(state)
            case "table":
                self._show_table(self._deal(state))
            case "auto":
                self.connection.send("forward", deal=self._deal(state).number, mode="end")
            case "deal" | "cut" | "leave":
                self.connection.send(name)
            case "level":
                self._take_suggestion(state)
            case "nudge":
                self.connection.tell("nudge")
            case "host":
                self.connection.send("claim_host")
            case "bot" | "return":
                self._stand_in(self._deal(state), name == "bot")
            case "yes" if state.between_deals:
                self.connection.send("deal")
            case "resign":
                self._resigning = self._deal(state).playing
                self.screen.say("terminal.join.resign", "bold green")
            case "quit":
                self.gone = True
            case "redo":
                raise KolodaError("terminal.error.remote_undo")
            case "hint" | "review":
                raise KolodaError("terminal.error.remote_coach")
            case "undo" | "save":
                raise KolodaError(f"terminal.error.remote_{name}")

    def _take_suggestion(self, state: State) -> None:
        if state.suggestion is None:
            raise KolodaError("terminal.error.no_level")
        for seat in state.suggestion.seats:
            self.connection.send("seat", seat=seat, bot=state.suggestion.level)
        self.connection.send("deal")

    def _stand_in(self, deal: Deal, on: bool) -> None:
        """For whoever is to move: the table says whether it may."""
        seat = deal.view.turn if on and deal.view else None
        self.connection.send("stand_in", deal=deal.number, seat=seat, on=on)

    def _show_table(self, deal: Deal) -> None:
        if self._shown:
            show_turn(self.screen, self._shown[1], deal.names, deal.tags)
        elif deal.view:
            show_table(self.screen, deal.view, deal.names, deal.tags)
            show_hand(self.screen, deal.view, choosing=False)
            self.screen.line(deal.headline)


def _whole(view: View, moves: list[Move]) -> list[Move]:
    """With the word that ends a lead, if it would be added at a local table."""
    assert view.seat is not None
    with suppress(KolodaError):  # the table may still take them, to wait their turn
        game = view.sample(seed=0)
        after = play_line(game, view.seat, moves)
        return [move for _, move in after.moves[len(game.moves) :]]
    return moves
