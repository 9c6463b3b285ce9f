"""A series at this keyboard, from the first deal until the players leave."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from koloda.bots import LEVELS
from koloda.engine.seeds import derive
from koloda.engine.view import View
from koloda.errors import KolodaError
from koloda.series import Series
from koloda.terminal import typed
from koloda.terminal.board import house_rules, show_table
from koloda.terminal.desk import Desk, Leave, Rewound
from koloda.terminal.narration import BEAT
from koloda.terminal.score import show_result
from koloda.terminal.screen import Screen
from koloda.terminal.sitting import Sitting
from koloda.turns import needless_move

_SECRET_PASSES = ("throw_in", "add")  # a pass made for someone would tell the room their hand
_CIRCUITS = 4  # between looks at the table, when only bots play and there are no bouts


class LocalPlay:
    def __init__(self, screen: Screen, sitting: Sitting, resumed: Path | None = None) -> None:
        self.screen = screen
        self.sitting = sitting
        self.desk = Desk(screen, sitting, resumed)
        self.stage, self.names = self.desk.stage, self.desk.names
        self._offered: set[tuple[int, int]] = set()  # seat and round, of moves out of turn
        self._must_ask = False

    def run(self, deals: int | None) -> bool:
        """Play until the players stop, or for this many deals. False if it was interrupted."""
        try:
            with _hangup_as_interrupt():
                self._series(deals or (None if self.sitting.humans else 1))
        except (EOFError, Leave):
            self.desk.leave()
        except KeyboardInterrupt:
            self.desk.leave()
            return False
        except OSError:  # nobody is reading any more
            if self.sitting.humans:
                with suppress(KolodaError):
                    self.desk.keep()
            raise
        else:
            self.desk.finish()
        finally:
            with suppress(OSError):
                self.stage.close()
        return True

    def _series(self, deals: int | None) -> None:
        played = 0
        self._introduce(first=True)
        while True:
            try:
                self._game()
                if played + 1 == deals or not (
                    deals or self.desk.agree("terminal.again", "deal", True)
                ):
                    return
                scored = self.sitting.score()
                if scored.cut_offered:
                    self._offer_cut(scored)
            except Rewound:
                self._offered.clear()
                self._must_ask = True
                continue
            played += 1
            self.sitting.deal(scored)
            self._introduce(first=False)

    def _introduce(self, first: bool) -> None:
        screen, game = self.screen, self.sitting.game
        series = self.sitting.series
        screen.heading(screen.words("terminal.deal", game=game.rules, number=series.deals + 1))
        if first and (chosen := house_rules(game.rules, game.players, series.options, screen.lang)):
            screen.line(chosen, indent=2)
        if first and self.sitting.humans:
            screen.line(screen.words("terminal.welcome"), "dim", indent=2)
        if first and (levels := sorted({seat.bot for seat in self.sitting.seats} - {""})):
            key = "terminal.levels" if game.rules.skill else "terminal.pure_chance"
            screen.line(screen.words(key, levels=levels, all="|".join(LEVELS)), "dim", indent=2)
        self._offered.clear()
        if game.moves:
            screen.line(screen.words("terminal.resumed"), indent=2)
            self.desk.recap()
            return
        key = "terminal.dealer.you" if game.dealer == self.stage.viewer else "terminal.dealer"
        screen.line(screen.words(key, name=self.names[game.dealer]), indent=2)
        self.stage.start_at(0)

    def _game(self) -> None:
        sitting = self.sitting
        self.stage.tell(sitting.game)
        while (turn := sitting.game.turn) is not None:
            round_before = sitting.game.round
            if (seat := self._out_of_turn()) is not None:
                self._ask(seat)
            elif turn in sitting.humans:
                self._human(turn)
            elif self._only_luck_is_left():
                self.desk.run_to_the_end()
            else:
                while (sitting.game.turn, sitting.game.round) == (turn, round_before):
                    sitting.play_bot()
            self.stage.tell(sitting.game, self._beat())
            if not sitting.humans and sitting.game.round != round_before:
                self._glance()
        self.stage.close()
        self.stage.tell(sitting.game)
        view = sitting.game.view(self.stage.viewer)
        show_result(self.screen, view, self.names)
        self.desk.show_score()

    def _people_playing(self) -> bool:
        out = self.sitting.game.view(None).out
        return not set(self.sitting.humans) <= {seat for group in out for seat in group}

    def _only_luck_is_left(self) -> bool:
        sitting = self.sitting
        return bool(sitting.humans) and not (sitting.game.rules.skill or self._people_playing())

    def _beat(self) -> float:
        beat = BEAT if self.sitting.game.rules.skill else BEAT / 2
        return beat if self._people_playing() else beat / 2

    def _glance(self) -> None:
        game = self.sitting.game
        every = 1 if game.rules.round_name == "bout" else _CIRCUITS * game.players
        if game.turn is not None and game.round % every == 0:
            show_table(self.screen, game.view(None), self.names, self.desk.tags())

    def _out_of_turn(self) -> int | None:
        """Someone to be asked, once a round, for a move such as the swap. Cards go by the line."""
        game = self.sitting.game
        for seat in self.sitting.humans:
            if seat == game.turn or (seat, game.round) in self._offered:
                continue
            if any(move.word != "lay" for move in game.view(seat).legal_moves()):
                return seat
        return None

    def _human(self, seat: int) -> None:
        view = self.sitting.game.view(seat)
        watched = len(self.sitting.humans) > 1 and view.phase in _SECRET_PASSES
        if (move := needless_move(view)) and not (watched or self._must_ask):
            self.sitting.game.play(move)
        else:
            self._ask(seat)

    def _ask(self, seat: int) -> None:
        view = self.sitting.game.view(seat)
        self._must_ask = False
        if any(move.word != "lay" for move in view.legal_moves()):
            self._offered.add((seat, view.round))
        if view.hand and self.stage.viewer != seat:
            self._hand_over(seat)
        self.desk.show_turn(view)
        while True:
            line = self.desk.read(view)
            command = typed.read_command(line)
            if view.turn != seat and (not line or command == typed.Command("no")):
                return None
            try:
                if command == typed.Command("auto"):
                    return self.desk.run_to_the_end()
                self.sitting.play(seat, typed.read_line(line, view, self.screen.lang))
                return self._show_the_pull(view)
            except KolodaError as error:
                self.screen.refuse(error)

    def _hand_over(self, seat: int) -> None:
        self.stage.close()
        self.stage.tell(self.sitting.game)
        self.screen.forget_keys()
        self.screen.say("terminal.hand_over", "bold green", name=self.names[seat])
        self.desk.read(None)
        self.stage.open(self.sitting.game, seat)

    def _show_the_pull(self, before: View) -> None:
        """Let a player see what they pulled before the screen is taken from them."""
        game = self.sitting.game
        if len(self.sitting.humans) > 1 and before.phase == "pull" and game.turn is not None:
            self.stage.tell(game)
            self.screen.say("terminal.hide", "dim")
            self.desk.read(None)
            self.stage.close()

    def _offer_cut(self, series: Series) -> None:
        """To the nearest person on the fool's right, or else to the bot that sits there."""
        fool, sitting = series.fool, self.sitting
        assert fool is not None
        right = [(fool - step) % series.players for step in range(1, series.players)]
        seat = next((seat for seat in right if seat in sitting.humans), right[0])
        names = {"fool": self.names[fool], "name": self.names[seat]}
        you = ".you" * (seat == self.stage.viewer)
        if seat in sitting.humans:
            cuts = self.desk.agree(f"terminal.cut.offer{you}", "cut", False, **names)
        else:
            mine = ".mine" * (fool == self.stage.viewer)
            self.screen.say(f"terminal.cut.to_bot{mine}", **names)
            self.screen.pause(BEAT)
            careless = sitting.seats[seat].bot == "random"
            cuts = careless and derive(sitting.game.seed, "cut") % 2 == 0
        if cuts:
            series.cut(seat)
        self.screen.say(f"terminal.cut.{'fell' if cuts else 'wise'}{you}", "yellow", **names)


@contextmanager
def _hangup_as_interrupt() -> Iterator[None]:
    """A closed window or a shutdown saves the game, as Ctrl-C does."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
