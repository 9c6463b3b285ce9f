"""The kinds of mistake that both Fool games share. Each name is true of the two moves."""

from koloda.engine.game import View
from koloda.games.fool.spending import is_dearer, is_trump
from koloda.moves import Move


def habit_of(view: View, played: Move, better: Move) -> str | None:
    card, other, pack = played.card, better.card, view.table["pack"]
    covering = view.phase == "defend" and view.seat == view.table["defender"]
    if played.word == "take" and better.word == "lay":
        return "fool.taking"
    if card and pack and is_trump(view, card) and not (other and is_trump(view, other)):
        return "fool.early_trumps"
    if played.word == "lay" and better.word == "take":
        return "fool.not_taking"
    if card and other and played.word == better.word == "lay" and is_dearer(view, card, other):
        if covering:
            return "fool.high_covers"
        if pack:
            return "fool.high_attacks"
    if not pack and view.players - sum(map(len, view.out)) == 2:
        return "fool.endings"
    return None
