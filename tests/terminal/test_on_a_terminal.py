"""What only a real terminal shows: colour, drawn cards, the second screen, and signals."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import koloda

pty = pytest.importorskip("pty")

PATIENCE = 120
DURAK = {"hands": ["7H 7S 9C KD", "8H 8S 10C AD"], "trump": "D", "leader": 0}
SECOND_SCREEN = re.compile(r"\x1b\[\?1049h.*?\x1b\[\?1049l", re.S)


class Terminal:
    def __init__(self, command, **env):
        self._ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "koloda", *command.split()],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "COLUMNS": "80"} | env,
        )
        os.close(theirs)
        self._seen, self._at = b"", 0

    @property
    def shown(self):
        return self._seen.decode(errors="replace")

    def _read(self):
        assert select.select([self._ours], [], [], PATIENCE)[0], self.shown
        with suppress(OSError):
            self._seen += (more := os.read(self._ours, 2**16))
            return more
        return b""

    def wait_for(self, *texts):
        for text in texts:
            while (found := self._seen.find(text.encode(), self._at)) < 0:
                assert self._read(), self.shown
            self._at = found + len(text.encode())

    def answer(self, question, line):
        self.wait_for(question, "› ")
        os.write(self._ours, f"{line}\n".encode())

    def signal(self, number):
        """Python's readline sleeps through a signal that lands as it prints the prompt."""
        for _ in range(PATIENCE // 2):
            self.process.send_signal(number)
            if select.select([self._ours], [], [], 2)[0]:
                return

    def finish(self):
        while self._read():
            pass
        return self.process.wait()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)


@pytest.fixture
def terminal(request):
    def terminal(command, **env):
        opened = Terminal(command, **env)
        request.addfinalizer(opened.close)
        return opened

    return terminal


@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_ctrl_c_or_a_closed_window_saves_and_says_how_to_resume(terminal, position, home, stop):
    console = terminal(position("podkidnoy", **DURAK))
    console.answer("Your lead", "9c")
    console.wait_for("Beat it, or take", "› ")
    console.signal(getattr(signal, stop))
    assert console.finish() == 130
    (saved,) = (home / "data/saves").iterdir()
    assert f"koloda play --resume {saved}" in console.shown
    assert koloda.load(saved).moves[0] == (0, "9C")
    assert "\x1b[1;91m7♥" in console.shown


def test_with_no_color_the_cards_are_drawn_and_numbered_with_no_colour(terminal, position):
    console = terminal(
        position("podkidnoy", ["6D AH 7H 10C", "9H"], trump="D", leader=1), NO_COLOR="1"
    )
    console.answer("Beat it", "quit")
    assert console.finish() == 0
    assert not re.search(r"\x1b\[[0-9;]*m", console.shown)
    hand = [
        "  ╭───╮╭───╮╭───╮ ╭───╮",
        "  │7♥ ││10♣││A♥ │ │6♦ │",
        "  │  ♥││  ♣││  ♥│ │  ♦│",
        "  ╰───╯╰───╯╰───╯ ╰───╯",
        "              1     2",
        "    3) take",
    ]
    assert "\r\n".join(hand) in console.shown


def test_hands_at_one_keyboard_never_reach_the_scrollback(terminal, position):
    console = terminal(position("podkidnoy", names=["Masha", "Petya"], **DURAK))
    console.answer("Masha, take the keyboard", "")
    console.answer("Your lead", "9c")
    console.answer("Petya, take the keyboard", "")
    console.answer("Beat it", "quit")
    assert console.finish() == 0
    mashas, petyas = SECOND_SCREEN.findall(console.shown)
    assert ("K♦" in mashas, "A♦" in mashas, "K♦" in petyas, "A♦" in petyas) == (1, 0, 0, 1)
    public = SECOND_SCREEN.sub("", console.shown)
    assert re.findall(r"\d+[♣♦♥♠]|[JQKA][♣♦♥♠]", public) == ["9♣"]
    assert "--resume" in public


def test_a_big_hand_is_folded_to_a_narrow_window(terminal):
    console = terminal("play akulina --players 2 --cards 52 --seed 1", COLUMNS="40", NO_COLOR="1")
    console.answer("Pull a card", "quit")
    console.finish()
    table = console.shown.partition("› quit")[0].replace("\x1b[?2004h", "")
    assert table.count("╭") >= 51
    folded = [line for line in table.splitlines() if not line.endswith(".toml")]  # to be copied
    assert [line for line in folded if len(line) > 40] == []


def test_simulate_shows_a_progress_bar(terminal):
    console = terminal("simulate nine --games 5000 --workers 1")
    assert console.finish() == 0
    assert "━" in console.shown
    assert "5000/5000" in console.shown
