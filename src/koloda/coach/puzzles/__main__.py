"""Add puzzles to a collection. docs/study.md has the command that made the shipped one."""

import argparse
from pathlib import Path

from koloda.coach.puzzles import FILE
from koloda.coach.puzzles.mining import mine
from koloda.coach.puzzles.puzzle import read_puzzles

_HEADING = "# number | difficulty | trump | your hand | the opponent's | the bout so far | themes\n"


def main() -> None:
    parser = argparse.ArgumentParser("python -m koloda.coach.puzzles", description=__doc__)
    parser.add_argument("total", type=int, help="how many the file is to have")
    parser.add_argument("--seed", type=int, default=1, help="of the self-play")
    parser.add_argument("--out", type=Path, default=FILE, help="its puzzles keep their numbers")
    asked = parser.parse_args()
    try:
        text = asked.out.read_text(encoding="utf-8") if asked.out.exists() else _HEADING
        puzzles = mine(read_puzzles(text), asked.total, asked.seed)
        added = "".join(f"{puzzle.line()}\n" for puzzle in puzzles)
        asked.out.write_text(f"{text.rstrip()}\n{added}", encoding="utf-8", newline="\n")
    except (OSError, ValueError, TypeError) as error:
        parser.exit(2, f"{asked.out}: {error}\n")


if __name__ == "__main__":
    main()
