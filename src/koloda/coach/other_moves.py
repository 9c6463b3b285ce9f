"""What a lesson says to each move that is not the one being taught. The engine judges them all."""

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from koloda.cards import Card
from koloda.errors import IllegalMoveError
from koloda.games.lesson import Step
from koloda.games.table import offered, table_play
from koloda.locales import Phrase
from koloda.moves import Move, read_move, read_moves

if TYPE_CHECKING:
    from koloda.engine.game import View


def answers(view: "View", step: Step) -> dict[str, Phrase]:
    """By the move; or by cards picked together, sorted as text and joined by commas."""
    taught = read_moves(step.moves)
    if not taught:
        return {}
    together = [move for move in taught if move.word == "lay"]
    if len(together) < 2:
        together = []
    cards = [read_move(card) for card in view.hand]
    found = {
        str(move): _alone(view, step, move, bool(together))
        for move in dict.fromkeys([*cards, *offered(view)])
        if (move not in taught or together) and move not in step.mistakes
    }
    for size in range(1, len(together) + 1):
        for raised in combinations(together, size):
            for card in cards:
                if card not in together:
                    found[",".join(sorted([*raised, card]))] = _together(view, [*raised, card])
    return found


def _phrase(refusal: IllegalMoveError) -> Phrase:
    return Phrase(refusal.key, **refusal.params)


def _alone(view: "View", step: Step, move: Move, among_several: bool) -> Phrase:
    if step.forbidden and read_move(step.forbidden).card == move.card:
        move = read_move(step.forbidden)
    refusal = view.refusal(move)
    if refusal is None:
        if step.mistakes:
            return Phrase("lesson.other.as_good")
        taught_card = not among_several and move.card in (m.card for m in read_moves(step.moves))
        if move.word != "lay" or taught_card:
            return Phrase("lesson.other.allowed")
        return Phrase(f"lesson.other.{'alone' if among_several else 'card'}", card=move.card)
    play = table_play(view.rules.name)
    # Of a card that has another use, the engine would say how to type that.
    if move.card and any(other.card == move.card for other in view.legal_moves()):
        refusal = play.why_no_answer(move.card, Card(next(iter(play.to_answer(view)))))
    return _phrase(refusal)


def _together(view: "View", picked: Sequence[Move]) -> Phrase:
    cards = [move.card for move in picked]
    try:
        _, whole = table_play(view.rules.name).pick(view, picked)
    except IllegalMoveError:
        return Phrase(f"lesson.{view.rules.name}.apart", cards=cards)
    return Phrase(f"lesson.other.{'together' if whole else 'begun'}", cards=cards)
