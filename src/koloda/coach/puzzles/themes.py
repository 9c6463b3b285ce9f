"""What a puzzle is about, read from its key move and from the main line of its proof."""

from collections.abc import Iterator

from koloda.coach.puzzles.proof import Proof, winning_moves
from koloda.coach.puzzles.puzzle import OPPONENT, THEMES, YOU, Puzzle
from koloda.engine.game import Game
from koloda.games.fool.spending import is_dearer, is_trump
from koloda.moves import Move


def themes_of(puzzle: Puzzle, proof: Proof) -> tuple[str, ...]:
    game = puzzle.game()
    of_the_key = _of_a_defence if puzzle.opening else _of_a_lead
    found = {*of_the_key(game, proof.move(game)), *_of_the_line(game, proof)}
    return tuple(theme for theme in THEMES if theme in found)


def _after(game: Game, move: Move) -> Game:
    game = game.copy()
    game.play(move)
    return game


def _of_a_lead(game: Game, key: Move) -> Iterator[str]:
    view, card = game.view(YOU), key.card
    assert card
    yield "lead"
    if is_trump(view, card):
        if not all(is_trump(view, other) for other in view.hand):
            yield "trump_lead"
    else:
        if any(is_dearer(view, card, other) for other in view.hand):
            yield "high_lead"
        covers = [move.card for move in _after(game, key).legal_moves() if move.card]
        if covers and all(is_trump(view, cover) for cover in covers):
            yield "draw_trump"
    ranks = [held.rank for held in view.hand]
    if ranks.count(card.rank) == 1 and len(set(ranks)) < len(ranks):
        yield "keep_pair"


def _of_a_defence(game: Game, key: Move) -> Iterator[str]:
    def lets_in(cover: Move) -> bool:
        after = _after(game, cover)
        thrown = after.turn == OPPONENT and after.round == game.round
        return thrown and any(move.card for move in after.legal_moves())

    view, covers = game.view(YOU), [move for move in game.legal_moves() if move.card]
    yield "defence"
    if key.card:
        cheaper = [c.card for c in covers if c.card and is_dearer(view, key.card, c.card)]
        if any(card.suit != key.card.suit for card in cheaper):
            yield "trump_cover"
        elif cheaper:
            yield "high_cover"
        if not lets_in(key) and any(map(lets_in, covers)):
            yield "safe_cover"


def _of_the_line(game: Game, proof: Proof) -> Iterator[str]:
    game = game.copy()
    while game.turn is not None:
        move = proof.move(game)
        chosen = game.turn == YOU and len(game.legal_moves()) > 1
        if chosen and not move.card and winning_moves(game) == [move]:
            yield "take" if move == "take" else "hold_back"
        game.play(move)
