"""One puzzle, and its line in the collection."""

from bisect import bisect_right
from dataclasses import dataclass
from math import log10
from typing import TYPE_CHECKING, Self

from koloda.cards import deck_of

if TYPE_CHECKING:
    from koloda.engine.game import Game

GAME = "podkidnoy"
YOU, OPPONENT = 0, 1
GRADES = ("easy", "medium", "hard", "fiendish")
THEMES = (
    *("lead", "trump_lead", "high_lead", "draw_trump", "keep_pair"),
    *("defence", "high_cover", "trump_cover", "safe_cover", "take", "hold_back"),
)
_NO_ODDS = 1000  # the rating of a puzzle that cannot be failed
_GRADE_BEGINS = (4.0, 5.5, 7.0)  # the difficulty at which each grade but the first does


@dataclass(frozen=True)
class Puzzle:
    number: int
    difficulty: float
    trump: str
    yours: str  # both hands as the bout began
    theirs: str
    opening: str  # the bout so far, led by the opponent; empty if the lead is yours
    themes: tuple[str, ...] = ()

    @property
    def grade(self) -> str:
        return GRADES[bisect_right(_GRADE_BEGINS, self.difficulty)]

    @property
    def rating(self) -> int:
        """On Elo's scale, where 400 points are odds of ten to one."""
        return round(_NO_ODDS + 400 * log10(2) * self.difficulty)

    def start(self) -> "Game":
        """As the bout began."""
        from koloda.start import setup  # this brings in Numba

        held = f"{self.yours} {self.theirs}".split()
        return setup(
            GAME,
            [self.yours, self.theirs],
            seed=0,
            trump=self.trump,
            leader=OPPONENT if self.opening else YOU,
            discard=[card for card in deck_of(36) if card not in held],
        )

    def game(self) -> "Game":
        """With you to move."""
        game = self.start()
        for move in self.opening.split():
            game.play(move)
        return game

    def line(self) -> str:
        fields = (self.number, self.difficulty, self.trump, self.yours, self.theirs, self.opening)
        line = " | ".join(map(str, fields)).rstrip()
        return f"{line} | {' '.join(self.themes)}" if self.themes else line

    @classmethod
    def read(cls, line: str) -> Self:
        fields = [field.strip() for field in line.split("|")]
        number, difficulty, trump, yours, theirs, opening, *more = fields
        themes = tuple(" ".join(more).split())
        return cls(int(number), float(difficulty), trump, yours, theirs, opening, themes)


def read_puzzles(text: str) -> tuple[Puzzle, ...]:
    return tuple(Puzzle.read(line) for line in text.splitlines() if line and line[0] != "#")
