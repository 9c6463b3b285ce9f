"""The shipped puzzles, proved again."""

import hashlib
import sys
from dataclasses import replace
from datetime import date, timedelta

import pytest

import koloda
from koloda.coach import puzzles
from koloda.coach.puzzles.__main__ import main
from koloda.coach.puzzles.proof import Proof
from koloda.coach.puzzles.puzzle import GRADES, YOU, Puzzle

ALL = puzzles.collection()


def test_in_every_puzzle_one_move_wins_and_the_casual_bot_misses_it():
    for puzzle in ALL:
        game = puzzle.game()
        solution = koloda.solve(game)
        assert (solution.seat, solution.value, len(solution.best)) == (YOU, 1, 1), puzzle
        assert koloda.bot("casual").choose(game.view(YOU)) not in solution.best, puzzle
        assert len(solution.values) >= 3 and sum(map(len, game.hands)) <= 12, puzzle


def test_released_puzzles_keep_their_numbers_so_that_links_last():
    assert [puzzle.number for puzzle in ALL] == list(range(1, len(ALL) + 1))
    released = "\n".join(replace(puzzle, difficulty=0).line() for puzzle in ALL[:371])
    assert hashlib.sha256(released.encode()).hexdigest()[:16] == "b9748f0e34d54e2d"


def test_a_year_of_days_has_no_repeat_and_each_week_gets_harder():
    monday = date(2027, 3, 1)
    year = [puzzles.of_the_day(monday + timedelta(days)) for days in range(371)]
    assert len(set(year)) == 371
    for first in range(0, 371, 7):
        week = [GRADES.index(puzzle.grade) for puzzle in year[first : first + 7]]
        assert week == [0, 0, 1, 1, 1, 2, 3]


def test_difficulty_counts_the_odds_against_each_decision():
    # One lead of three wins, and the casual bot misses it. After that nothing can go wrong.
    game = Puzzle(0, 0, "S", "JS KS AS", "QS AD AH", "").game()
    assert Proof().difficulty(game) == 2.6  # log2(3 * 2)


@pytest.mark.parametrize("puzzle", ALL[::31], ids=lambda puzzle: str(puzzle.number))
def test_the_proofs_line_wins_and_no_other_defence_is_harder(puzzle):
    game, proof = puzzle.game(), Proof()
    assert proof.difficulty(game) == puzzle.difficulty

    def after(move):
        twin = game.copy()
        twin.play(move)
        return 0 if twin.result else Proof().difficulty(twin)

    while game.turn is not None:
        move = proof.move(game)
        if game.turn == YOU:
            assert move in koloda.solve(game).best
        else:
            assert after(move) == max(map(after, game.legal_moves()))
        game.play(move)
    assert game.result.winners == (YOU,)


def test_the_command_makes_the_shipped_file_and_only_adds_to_it(tmp_path, monkeypatch):
    out, shipped = tmp_path / "puzzles.txt", puzzles.FILE.read_text(encoding="utf-8").splitlines()
    for total in (1, 3):
        monkeypatch.setattr(sys, "argv", ["puzzles", str(total), "--out", str(out)])
        main()
        assert out.read_text(encoding="utf-8").splitlines() == shipped[: total + 1]
