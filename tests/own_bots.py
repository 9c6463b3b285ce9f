"""A user's file of bots, good and bad."""

SOURCE = """
import os, time
from pathlib import Path

class Mine:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        print("thinking", 1 / (view.options["cards"] - 52))
        with Path(__file__).with_name("asked").open("a") as log:
            print(self.seed, view.seat, file=log)
        return view.legal_moves()[-1].say("ru")

class Raises:
    def choose(self, view):
        return 1 / 0

class Cheats:
    def choose(self, view):
        return "flip"

class Hangs:
    def choose(self, view):
        time.sleep(60)

class Dies:
    def choose(self, view):
        os._exit(1)
"""
FAULTS = {
    "Raises": "ZeroDivisionError: division by zero (mybot.py:17)",
    "Cheats": "the bot chose 'flip'",
    "Hangs": "did not move within 0.5 s",
    "Dies": "its process has ended",
}


def write_bots(folder):
    (folder / "mybot.py").write_text(SOURCE, encoding="utf-8")
    return folder / "mybot.py"


def asked(folder):
    """The seed and the seat of each move that `Mine` has made."""
    log = folder / "asked"
    return [tuple(map(int, line.split())) for line in log.read_text().splitlines()]
