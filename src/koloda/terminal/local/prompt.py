"""All that can be typed at a local table besides a move: help, undo, save, quit and the rest."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from koloda.coach.hints import hint
from koloda.engine.game import Game, View
from koloda.errors import KolodaError
from koloda.series import score_of
from koloda.terminal.console.charset import printable
from koloda.terminal.console.commands import Command, read_command
from koloda.terminal.console.screen import Screen
from koloda.terminal.local.narrator import Narrator
from koloda.terminal.local.saves import Saves, named_file
from koloda.terminal.local.seats import names_of
from koloda.terminal.local.series import LocalSeries
from koloda.terminal.render.advice import show_advice
from koloda.terminal.render.help import show_help, show_rules_in_force
from koloda.terminal.render.score import show_score
from koloda.terminal.render.table import Tags, show_table, show_turn
from koloda.turns import turns

_COMMANDS = ("table", "score", "rules", "hint", "review", "undo", "redo", "auto", "save", "quit")
_OBEYED = {"help", *_COMMANDS} - {"auto"}
_FOR_SKILL = ("hint", "review")

Reviewer = Callable[[Screen, Game, Sequence[int]], None]  # shows a review of these seats


class Quit(Exception):
    """A player has asked to stop."""


class Undone(Exception):
    """A move was taken back or redone, so the question that was being asked no longer stands."""


class _FirstMove:
    """Where no choice changes the chances, the first move is as good as any."""

    def choose(self, view: View) -> str:
        return view.legal_moves()[0]


class Prompt:
    def __init__(
        self, screen: Screen, series: LocalSeries, resumed: Path | None, reviewer: Reviewer
    ) -> None:
        self.screen = screen
        self.series = series
        you = series.humans[0] if len(series.humans) == 1 else None
        self.names = names_of(series.seats, screen.lang, you)
        self.narrator = Narrator(screen, self.names, series.humans)
        self._saves = Saves(resumed)
        self._reviewer = reviewer
        self._told: Path | KolodaError | None = None  # where the moves are saved, or why not

    def tags(self) -> Tags:
        fool = self.series.earlier.fool
        return [["fool"] * (seat == fool) for seat in range(len(self.names))]

    def read(self, view: View | None) -> str:
        """The next line that the asker must deal with. `view` is the turn being asked for."""
        while True:
            line = self.screen.ask()
            command = read_command(line)
            if command is None or command.name not in _OBEYED:
                return line
            try:
                self._obey(command, view)
            except KolodaError as error:
                self.screen.refuse(error)

    def confirm(self, question: str, word: str, default: bool, /, **params: object) -> bool:
        """A question for yes or no. The command `word` is a yes too."""
        while True:
            self.screen.say(question, "bold green", **params)
            line = self.read(None)
            if not line:
                return default
            answer = read_command(line)
            if answer and answer.name in ("yes", "no", word):
                return answer.name != "no"

    def _obey(self, command: Command, view: View | None) -> None:
        game = self.series.game
        match command.name:
            case "help":
                unused = () if game.rules.skill else _FOR_SKILL
                show_help(self.screen, game.rules, [c for c in _COMMANDS if c not in unused])
            case "hint":
                show_advice(self.screen, hint(view or game.view(None)))
            case "review" if game.turn is not None and game.rules.skill:
                raise KolodaError("terminal.error.review")
            case "review":
                self.series.record()  # which notes the names
                self._reviewer(self.screen, game, self.series.humans)
            case "rules":
                show_rules_in_force(self.screen, game.view(None))
            case "score":
                self.show_score()
            case "table" if view:
                self.show_turn(view)
            case "table":
                show_table(self.screen, game.view(self.narrator.viewer), self.names, self.tags())
            case "save":
                self._save(command.argument)
            case "undo":
                self.series.undo()
                self.narrator.hide_hand()
                self.screen.say("terminal.undone", "yellow")
                self.narrator.start_at(self.series.game.view(None).move + 1)
                raise Undone
            case "redo":
                self.series.redo()
                self.narrator.hide_hand()
                self.screen.say("terminal.redone", "yellow")
                raise Undone
            case _:
                raise Quit

    def show_turn(self, view: View) -> None:
        show_turn(self.screen, view, self.names, self.tags(), self.narrator.viewer != view.seat)

    def show_score(self) -> None:
        show_score(self.screen, score_of(self.series.score()), self.names)

    def recap(self) -> None:
        """Take the story up from the last move or so."""
        view = self.series.game.view(None)
        self.narrator.start_at(max(1, view.move - view.players + 1))

    def run_to_the_end(self) -> None:
        """Play out a game of pure chance, and tell only how it ends."""
        game = self.series.game
        if game.rules.skill:
            raise KolodaError("terminal.error.auto")
        first, began = game.round, game.view(None).move + 1
        this_round, last_round = first, began
        for number, (seat, move) in enumerate(turns(game, [_FirstMove()] * game.players), began):
            if game.round != this_round:
                this_round, last_round = game.round, number
            game.play(move, seat)
        self.narrator.hide_hand()
        if skipped := max(0, game.round - first - 1):
            self.screen.say(f"terminal.skipped.{game.rules.round_name}", "dim", count=skipped)
            self.narrator.start_at(last_round)

    def _save(self, name: str) -> None:
        if not name:
            return self._say_saved(self.keep())
        path = named_file(name)
        if self._saves.would_replace(path):
            self.screen.say("terminal.replace", "bold green", path=path)
            if read_command(self.screen.ask()) != Command("yes"):
                return self.screen.say("terminal.not_saved")
        return self._say_saved(self._saves.write(path, self.series.record()))

    def keep(self) -> Path:
        return self._saves.keep(self.series.game.name, self.series.record())

    def keep_move(self) -> None:
        """Save unasked, so that not even a power cut loses a move. Say where, once."""
        if not self.series.humans:
            return
        try:
            path = self.keep()
        except KolodaError as error:
            if not isinstance(self._told, KolodaError):
                self.screen.refuse(error)
            self._told = error
            return
        if path != self._told:
            self.screen.line(self.screen.words("terminal.saving"), "dim", indent=2)
            self.screen.verbatim(f"  {printable(str(path))}")
        self._told = path

    def keep_finished(self, last: bool) -> None:
        """Each finished game gets a file of its own. After the `last`, nothing more is typed."""
        series, game = self.series, self.series.game
        if not series.humans:
            return None
        try:
            path = self._saves.keep_finished(game.name, series.earlier.deals, series.record())
        except KolodaError as error:
            return self.screen.refuse(error)
        self.screen.say("terminal.record.review" if game.rules.skill else "terminal.record", "dim")
        self.screen.command("review" if game.rules.skill else "replay", str(path))
        if game.rules.skill and not last:
            self.screen.say("terminal.review_offer", "cyan")
        return None

    def _say_saved(self, path: Path) -> None:
        self.screen.say("terminal.saved")
        own = self.series.own_bots
        self.screen.command("play", *["--bots", ",".join(own)] * bool(own), "--resume", str(path))

    def leave(self) -> None:
        """Save before anything is printed, for the terminal may be gone."""
        try:
            path = self.keep()
        except KolodaError as error:
            self.narrator.hide_hand()
            self.screen.refuse(error)
            self.screen.say("terminal.rescue")
            self.screen.verbatim(self.series.record())
        else:
            self.narrator.hide_hand()
            self.screen.line()
            self._say_saved(path)

    def finish(self) -> None:
        """Bring an earlier save up to date, so that it is not offered as unfinished."""
        if self._saves.slot:
            with suppress(KolodaError):
                self.keep()
