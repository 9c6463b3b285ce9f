"""The shipped puzzles, proved again."""

import hashlib
import sys
from dataclasses import replace
from datetime import date, timedelta

import pytest

import koloda
from koloda.cards import RANKS
from koloda.coach import puzzles
from koloda.coach.puzzles.__main__ import main
from koloda.coach.puzzles.proof import Proof
from koloda.coach.puzzles.puzzle import GRADES, THEMES, YOU, Puzzle
from koloda.coach.puzzles.themes import themes_of

ALL = puzzles.collection()


def test_in_every_puzzle_one_move_wins_and_the_casual_bot_misses_it():
    for puzzle in ALL:
        game = puzzle.game()
        solution = koloda.solve(game)
        assert (solution.seat, solution.value, len(solution.best)) == (YOU, 1, 1), puzzle
        assert koloda.bot("casual").choose(game.view(YOU)) not in solution.best, puzzle
        assert len(solution.values) >= 3 and sum(map(len, game.hands)) <= 12, puzzle


def test_the_themes_are_those_of_the_proofs_and_each_has_puzzles():
    assert [puzzle.themes for puzzle in ALL] == [themes_of(puzzle, Proof()) for puzzle in ALL]
    assert {theme for puzzle in ALL for theme in puzzle.themes} == set(THEMES)


def test_what_a_theme_says_of_the_key_move_is_true_of_just_the_puzzles_that_have_it():
    """Worked out again from the cards' names alone."""
    for puzzle in ALL:
        game, trump = puzzle.game(), puzzle.trump
        (key,), (yours, theirs) = koloda.solve(game).best, game.hands
        lead, cards = not puzzle.opening, [move for move in game.legal_moves() if move.card]
        plain, ranks = [c for c in cards if c[-1] != trump], [card.rank for card in yours]
        lower = [c for c in cards if key.card and RANKS.index(c[:-1]) < RANKS.index(key[:-1])]
        on_table = {card[:-1] for card in puzzle.opening.split()}
        safe = [c for c in cards if not {card.rank for card in theirs} & {*on_table, c[:-1]}]
        in_suit = [card for card in theirs if key.card and card.suit == key[-1] and card > key]
        trumped = key[-1] == trump and bool(plain)
        said = {
            "lead": lead,
            "defence": not lead,
            "trump_lead": lead and trumped,
            "high_lead": lead and key in plain and set(lower) & set(plain),
            "draw_trump": lead and key in plain and not in_suit and trump in "".join(theirs),
            "keep_pair": lead and ranks.count(key[:-1]) == 1 < max(map(ranks.count, ranks)),
            "trump_cover": not lead and trumped,
            "high_cover": not lead and not trumped and any(c[-1] == key[-1] for c in lower),
            "safe_cover": not lead and key in safe and safe != cards,
        }
        assert {name for name in said if said[name]} == set(puzzle.themes) & set(said), puzzle
        assert key != "take" or "take" in puzzle.themes


def test_released_puzzles_keep_their_numbers_so_that_links_last():
    assert [puzzle.number for puzzle in ALL] == list(range(1, len(ALL) + 1))
    released = "\n".join(replace(puzzle, difficulty=0, themes=()).line() for puzzle in ALL[:371])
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
