"""A series at this keyboard, from the first deal until the players leave."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from koloda.bots import LEVELS
from koloda.engine.game import View
from koloda.engine.seeds import derive
from koloda.errors import KolodaError
from koloda.games.terminal import terminal_style
from koloda.series import Series
from koloda.terminal.console.commands import Command, read_command
from koloda.terminal.console.screen import Screen
from koloda.terminal.console.typed_moves import read_line
from koloda.terminal.local.levels import offer_level
from koloda.terminal.local.prompt import Prompt, Quit, Reviewer, Undone
from koloda.terminal.local.series import LocalSeries
from koloda.terminal.render.house_rules import unusual_rules
from koloda.terminal.render.narration import PAUSE
from koloda.terminal.render.score import show_result
from koloda.terminal.render.table import show_table
from koloda.turns import needless_move

_CIRCUITS = 4  # between looks at the table, when only bots play and no event opens a round


class LocalPlay:
    def __init__(
        self, screen: Screen, series: LocalSeries, resumed: Path | None, reviewer: Reviewer
    ) -> None:
        self.screen = screen
        self.series = series
        self.prompt = Prompt(screen, series, resumed, reviewer)
        self.narrator, self.names = self.prompt.narrator, self.prompt.names
        self._offered: set[tuple[int, int]] = set()  # seat and round, of moves out of turn
        self._must_ask = False

    def run(self, deals: int | None) -> bool:
        """Play until the players stop, or for this many deals. False if it was interrupted."""
        try:
            with _hangup_as_interrupt():
                self._deals(deals or (None if self.series.humans else 1))
        except (EOFError, Quit):
            self.prompt.leave()
        except KeyboardInterrupt:
            self.prompt.leave()
            return False
        except OSError:  # nobody is reading any more
            if self.series.humans:
                with suppress(KolodaError):
                    self.prompt.keep()
            raise
        else:
            self.prompt.finish()
        finally:
            with suppress(OSError):
                self.narrator.hide_hand()
        return True

    def _deals(self, deals: int | None) -> None:
        played = run = 0
        self._introduce(first=True)
        while True:
            try:
                self._game()
                self.prompt.keep_finished(last=bool(deals))
                if played + 1 == deals or not (
                    deals or self.prompt.confirm("terminal.again", "deal", True)
                ):
                    return
                scored = self.series.score()
                if scored.cut_offered:
                    self._offer_cut(scored)
                if not deals:
                    run = offer_level(self.prompt, self.series, run)
            except Undone:
                self._offered.clear()
                self._must_ask = True
                continue
            played += 1
            self.series.deal(scored)
            self._introduce(first=False)

    def _introduce(self, first: bool) -> None:
        screen, game = self.screen, self.series.game
        earlier = self.series.earlier
        screen.heading(screen.words("terminal.deal", game=game.rules, number=earlier.deals + 1))
        chosen = unusual_rules(game.rules, game.players, earlier.options, screen.lang)
        if first and chosen:
            screen.line(chosen, indent=2)
        if first and self.series.humans:
            screen.line(screen.words("terminal.welcome"), "dim", indent=2)
        if first and (levels := sorted({seat.bot for seat in self.series.seats} - {""})):
            key = "terminal.levels" if game.rules.skill else "terminal.pure_chance"
            screen.line(screen.words(key, levels=levels, all="|".join(LEVELS)), "dim", indent=2)
        if first and self.series.humans and game.rules.rule_sets and not (chosen or game.moves):
            names = "|".join(named.name for named in game.rules.rule_sets[1:])
            screen.line(screen.words("terminal.rule_sets", names=names), "dim", indent=2)
        self._offered.clear()
        if game.moves:
            screen.line(screen.words("terminal.resumed"), indent=2)
            self.prompt.recap()
            return
        key = "terminal.dealer.you" if game.dealer == self.narrator.viewer else "terminal.dealer"
        screen.line(screen.words(key, name=self.names[game.dealer]), indent=2)
        self.narrator.start_at(0)

    def _game(self) -> None:
        series = self.series
        self.prompt.keep_move()
        self.narrator.tell(series.game)
        while (turn := series.game.turn) is not None:
            round_before = series.game.round
            if (seat := self._out_of_turn()) is not None:
                self._ask(seat)
            elif turn in series.humans:
                self._human(turn)
            elif self._only_luck_is_left():
                self.prompt.run_to_the_end()
            else:
                while (series.game.turn, series.game.round) == (turn, round_before):
                    series.play_bot()
            self.prompt.keep_move()
            self.narrator.tell(series.game, self._pause())
            if not series.humans and series.game.round != round_before:
                self._show_table_now_and_then()
        self.narrator.hide_hand()
        self.narrator.tell(series.game)
        view = series.game.view(self.narrator.viewer)
        show_result(self.screen, view, self.names)
        self.prompt.show_score()

    def _people_playing(self) -> bool:
        out = self.series.game.view(None).out
        return not set(self.series.humans) <= {seat for group in out for seat in group}

    def _only_luck_is_left(self) -> bool:
        series = self.series
        return bool(series.humans) and not (series.game.rules.skill or self._people_playing())

    def _pause(self) -> float:
        pause = PAUSE if self.series.game.rules.skill else PAUSE / 2
        return pause if self._people_playing() else pause / 2

    def _show_table_now_and_then(self) -> None:
        game = self.series.game
        every = 1 if terminal_style(game.rules).opens_round else _CIRCUITS * game.players
        if game.turn is not None and game.round % every == 0:
            show_table(self.screen, game.view(None), self.names, self.prompt.tags())

    def _out_of_turn(self) -> int | None:
        """Someone to be asked, once a round, for a move such as the swap. Cards go by the line."""
        game = self.series.game
        for seat in self.series.humans:
            if seat == game.turn or (seat, game.round) in self._offered:
                continue
            if any(move.word != "lay" for move in game.view(seat).legal_moves()):
                return seat
        return None

    def _human(self, seat: int) -> None:
        view = self.series.game.view(seat)
        move = needless_move(view)
        shared = len(self.series.humans) > 1
        tells_the_room = shared and move == "pass" and not terminal_style(view.rules).passes_openly
        if move and not (tells_the_room or self._must_ask):
            self.series.game.play(move)
        else:
            self._ask(seat)

    def _ask(self, seat: int) -> None:
        view = self.series.game.view(seat)
        self._must_ask = False
        if any(move.word != "lay" for move in view.legal_moves()):
            self._offered.add((seat, view.round))
        if view.hand and self.narrator.viewer != seat:
            self._hand_over(seat)
        self.prompt.show_turn(view)
        while True:
            line = self.prompt.read(view)
            command = read_command(line)
            if view.turn != seat and (not line or command == Command("no")):
                return None
            try:
                if command == Command("auto"):
                    return self.prompt.run_to_the_end()
                self.series.play(seat, read_line(line, view, self.screen.lang))
                self.prompt.keep_move()
                return self._show_what_was_drawn(view)
            except KolodaError as error:
                self.screen.refuse(error)

    def _hand_over(self, seat: int) -> None:
        self.narrator.hide_hand()
        self.narrator.tell(self.series.game)
        self.screen.forget_keys()
        self.screen.say("terminal.hand_over", "bold green", name=self.names[seat])
        self.prompt.read(None)
        self.narrator.show_to(self.series.game, seat)

    def _show_what_was_drawn(self, before: View) -> None:
        """Let a player see a card chosen blind, before the screen is taken from them."""
        game = self.series.game
        blind = any(move.number for move in before.legal_moves())
        if len(self.series.humans) > 1 and blind and game.turn is not None:
            self.narrator.tell(game)
            self.screen.say("terminal.hide", "dim")
            self.prompt.read(None)
            self.narrator.hide_hand()

    def _offer_cut(self, scored: Series) -> None:
        """To the nearest person on the fool's right, or else to the bot that sits there."""
        fool, series = scored.fool, self.series
        assert fool is not None
        right = [(fool - step) % scored.players for step in range(1, scored.players)]
        seat = next((seat for seat in right if seat in series.humans), right[0])
        names = {"fool": self.names[fool], "name": self.names[seat]}
        you = ".you" * (seat == self.narrator.viewer)
        if seat in series.humans:
            cuts = self.prompt.confirm(f"terminal.cut.offer{you}", "cut", False, **names)
        else:
            mine = ".mine" * (fool == self.narrator.viewer)
            self.screen.say(f"terminal.cut.to_bot{mine}", **names)
            self.screen.pause(PAUSE)
            careless = series.seats[seat].bot == "random"
            cuts = careless and derive(series.game.seed, "cut") % 2 == 0
        if cuts:
            scored.cut(seat)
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
