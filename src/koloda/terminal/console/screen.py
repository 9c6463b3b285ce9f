"""The console: lines out, lines in. All text is printed as text, never as markup."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from koloda.cards import LONGEST_TEXT
from koloda.errors import KolodaError
from koloda.locales import say
from koloda.terminal.console.charset import CARD, RED, can_show, fit, fit_card, printable

_PROMPT = "› "
_ERASE_LINE = (ControlType.ERASE_IN_LINE, 2)
_WIDEST = 100
_BLANK_PAGE = 100  # lines, where a terminal cannot be cleared


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(32, "Broken pipe")


class Screen:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._encoding = sys.stdout.encoding or "utf-8"
        colours: Any = None if os.environ.get("NO_COLOR") else "auto"
        self._console = _Console(color_system=colours, markup=False, highlight=False, emoji=False)
        self.watched = sys.stdout.isatty()  # by a person, as it is printed
        self.pictures = self._console.is_terminal and not self._console.is_dumb_terminal
        self.typed = sys.stdin is not None and sys.stdin.isatty()
        self._private = False
        self._prompted: str | None = None  # the status in an unanswered prompt
        self._blank = True  # the last line
        self._editor: Any = None
        if self.typed and self.watched:
            with suppress(ImportError):
                import readline  # gives `input` line editing, where there is one

                self._editor = readline

    @property
    def width(self) -> int:
        return max(20, min(_WIDEST, self._console.width))

    def can_show(self, text: str) -> bool:
        return can_show(text, self._encoding)

    def words(self, key: str, /, **params: object) -> str:
        return say(key, self.lang, **params)

    def text(self, words: str, style: str = "", on_table: bool = False) -> Text:
        """Words that are safe to print here, with the cards among them in their colours."""
        words, at = printable(words), 0
        text = Text(style=style)
        for card in CARD.finditer(words):
            text.append(fit(words[at : card.start()], self._encoding))
            red = RED.search(card[0])
            if on_table:
                colour = f"not dim color({160 if red else 16}) on color(231)"
            else:
                colour = "bold bright_red" if red else "bold"
            text.append(fit_card(card[0], self.lang, self._encoding), colour)
            at = card.end()
        return text.append(fit(words[at:], self._encoding))

    def line(self, words: str | Text = "", style: str = "", indent: int = 0) -> None:
        """A line, folded only where a person reads it. Blank lines never double."""
        text = self.text(words, style) if isinstance(words, str) else words.copy()
        text.rstrip()
        if not text and self._blank:
            return
        self._blank = not text
        self._withdraw_prompt()
        room = self.width - indent
        fits = not self.watched or text.cell_len <= room
        for part in [text] if fits else text.wrap(self._console, room):
            part.rstrip()
            self._console.print(Text(" " * indent * bool(part)) + part, soft_wrap=True)

    def say(self, key: str, /, style: str = "", **params: object) -> None:
        self.line(self.words(key, **params), style)

    def paragraph(self, words: str, style: str = "", indent: int = 2) -> None:
        """Prose, folded even in a pipe."""
        for part in self.text(words, style).wrap(self._console, min(80, self.width) - indent):
            self.line(part, indent=indent)

    def verbatim(self, words: str) -> None:
        """To be copied, so neither folded nor coloured."""
        self._blank = False
        self._withdraw_prompt()
        print(words, flush=True)

    def command(self, *arguments: str) -> None:
        """A command line for the user to run later."""
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        self.verbatim(f"  {printable(join(['koloda', *arguments]))}")

    def refuse(self, error: KolodaError) -> None:
        reason = error.say(self.lang)
        self.line(reason[:1].upper() + reason[1:], "yellow")

    def heading(self, words: str) -> None:
        self.line()
        title = self.text(words, "bold")
        rest = "─" * max(0, min(72, self.width) - title.cell_len - 4)
        self.line(Text(" ").join([self.text("──", "dim"), title, self.text(rest, "dim")]))

    def grid(self, rows: Sequence[Sequence[str | Text]], right: Sequence[int] = ()) -> None:
        """Columns, those in `right` aligned to the right. Empty ones take no room."""
        cells = [[self.text(c) if isinstance(c, str) else c for c in row] for row in rows]
        widths = [max(cell_len(c.plain) for c in column) for column in zip(*cells, strict=True)]
        for row in cells:
            line = Text()
            for at, (cell, width) in enumerate(zip(row, widths, strict=True)):
                gap = Text(" " * (width - cell.cell_len))
                if width:
                    line += (gap + cell if at in right else Text() + cell + gap) + "  "
            self.line(line, indent=2)

    def pause(self, seconds: float) -> None:
        """Time for a person to follow the play. A pipe never waits."""
        if self.watched:
            time.sleep(seconds)

    def ask(self) -> str:
        """A typed line. Raises EOFError once the input is closed."""
        self._blank = False
        try:
            if self.typed and self.watched:
                return input(fit(_PROMPT, self._encoding)).strip()
            print(fit(_PROMPT, self._encoding), end="", flush=True)
            line = sys.stdin.readline() if sys.stdin else ""
            if not line:
                raise EOFError
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        return self.answered(line)

    def prompt(self, status: str = "") -> None:
        """Ask without waiting. Any line printed before the answer takes the prompt's place."""
        if self._prompted != status:
            self._withdraw_prompt()
            text = self.text(status and f"{status} ", "dim")
            text.truncate(self.width - 12)
            self._console.print(text, end="", soft_wrap=True)
            print(fit(_PROMPT, self._encoding), end="", flush=True)
        self._prompted = status

    def answered(self, line: str) -> str:
        line = line.strip().lstrip("\ufeff")
        if not (self.typed and self.watched):  # nothing else has echoed it
            print(printable(line[:LONGEST_TEXT]), flush=True)
        self._prompted, self._blank = None, False
        return line

    def _withdraw_prompt(self) -> None:
        if self._prompted is None:
            return
        if self.pictures:
            self._console.control(Control(ControlType.CARRIAGE_RETURN, _ERASE_LINE))
        else:
            print()
        self._prompted = None

    def go_private(self) -> None:
        """Use the terminal's second screen, which leaves nothing in the scrollback."""
        self._private = True
        if self._console.set_alt_screen(True):
            self._blank = True

    def go_public(self) -> None:
        """Take away all that was shown or typed since `go_private`."""
        if not self._private:
            return
        self._private = False
        if self._editor:
            self._editor.clear_history()
        if self.pictures:
            self._console.clear()
        if not self._console.set_alt_screen(False) and self.watched:
            print("\n" * _BLANK_PAGE)

    def forget_keys(self) -> None:
        """Drop what was typed ahead: one Enter too many must not show the next player's hand."""
        if not self.typed:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
