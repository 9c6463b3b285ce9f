"""Find puzzles in games that the casual bot plays against itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from koloda.cards import RANKS, SUITS
from koloda.coach.puzzles.proof import Proof, obvious, winning_moves
from koloda.coach.puzzles.puzzle import GAME, GRADES, Puzzle
from koloda.coach.puzzles.themes import themes_of
from koloda.engine.game import Game
from koloda.engine.interface import state_of
from koloda.errors import BudgetError
from koloda.games.fool.kernel import DEFEND, LEAD
from koloda.start import new

_LEAST_HAND, _MOST_CARDS = 3, 12
_LEAST_CHOICES = 3
_LONGEST_OPENING = 3  # a lead, its cover, and a card thrown in
_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "fiendish")


def mine(known: Sequence[Puzzle], total: int, seed: int) -> Iterator[Puzzle]:
    """Those that bring `known` up to `total`: a week at a time, one at most from a game."""
    seen = set(map(_pattern, known))
    found: dict[str, list[Puzzle]] = {grade: [] for grade in GRADES}
    games = count(seed << 32)
    for number in range(len(known) + 1, total + 1):
        waiting = found[_WEEK[(number - 1) % len(_WEEK)]]
        while not waiting:
            if (puzzle := _hardest_in(next(games))) and _pattern(puzzle) not in seen:
                seen.add(_pattern(puzzle))
                found[puzzle.grade].append(puzzle)
        puzzle = waiting.pop(0)
        yield replace(puzzle, number=number, themes=themes_of(puzzle, Proof()))


def _hardest_in(seed: int) -> Puzzle | None:
    graded = []
    for puzzle in _puzzles_in(seed):
        with suppress(BudgetError):
            graded.append(replace(puzzle, difficulty=Proof().difficulty(puzzle.game())))
    return max(graded, key=lambda puzzle: puzzle.difficulty, default=None)


def _puzzles_in(seed: int) -> Iterator[Puzzle]:
    """Among a game's small endings, where a player is to lead or is early in a defence."""
    game = new(GAME, seed=seed)
    while game.turn is not None:
        bout, state, hands = game.round, state_of(game), game.hands
        small = min(map(len, hands)) >= _LEAST_HAND and sum(map(len, hands)) <= _MOST_CARDS
        opening: list[str] = []
        while (seat := game.turn) is not None and game.round == bout:
            early = state.phase in (LEAD, DEFEND) and len(opening) <= _LONGEST_OPENING
            if small and early and not state.pack and _one_hidden_win(game):
                yours, theirs = " ".join(hands[seat]), " ".join(hands[1 - seat])
                yield Puzzle(0, 0, SUITS[state.trump], yours, theirs, " ".join(opening))
            opening.append(obvious(game))
            game.play(opening[-1])


def _one_hidden_win(game: Game) -> bool:
    if len(game.legal_moves()) < _LEAST_CHOICES:
        return False
    winning = winning_moves(game)
    return len(winning) == 1 and obvious(game) not in winning


def _pattern(puzzle: Puzzle) -> frozenset[object]:
    """The same for puzzles that differ only in the names of their ranks and suits."""
    places = list(enumerate(text.split() for text in (puzzle.yours, puzzle.theirs, puzzle.opening)))
    ranks = sorted({card[:-1] for _, cards in places for card in cards}, key=RANKS.index)
    suits: dict[str, set[tuple[int, int]]] = {}
    for place, cards in places:
        for card in cards:
            suits.setdefault(card[-1], set()).add((place, ranks.index(card[:-1])))
    shapes = Counter((suit == puzzle.trump, frozenset(held)) for suit, held in suits.items())
    return frozenset(shapes.items())
