"""Help for a learner at the table: who may have hints, the take-back, and the gentle game."""

from typing import TYPE_CHECKING, Any

from koloda.games import rules
from koloda.table import dealing
from koloda.table.draft import Draft
from koloda.table.ids import new_id
from koloda.table.messages import Message
from koloda.table.refusals import Refusal
from koloda.table.state import Deal

if TYPE_CHECKING:
    from koloda.engine.game import Game, View


def alone_with_bots(deal: Deal) -> bool:
    return sum(hand.owner is not None for hand in deal.hands) == 1


def hints_allowed(deal: Deal) -> bool:
    return deal.hints or alone_with_bots(deal)


def may_take_back(deal: Deal, who: str) -> bool:
    moved = any(hand.moved and hand.owner == who for hand in deal.hands)
    return moved and deal.in_play and alone_with_bots(deal) and rules(deal.game).skill


def shown(deal: Deal, who: str) -> dict[str, Any]:
    """These fields of a `state`'s deal."""
    return {
        "hints": hints_allowed(deal),
        "can_take_back": may_take_back(deal, who),
        "practice": deal.start is not None,
        "gentle": deal.gentle,
    }


def view_for_hint(deal: Deal | None, game: "Game | None", who: str) -> "View":
    """What the person who is to move can see, if they may have a hint about it."""
    if deal is None or game is None or not deal.in_play:
        raise Refusal("outdated", "deal")
    if not deal.seats_of(who):
        raise Refusal("forbidden", "no_hand")
    if not hints_allowed(deal):
        raise Refusal("forbidden", "no_hints")
    if not game.rules.skill:
        raise Refusal("refused", "hint_chance")
    if game.turn not in deal.seats_of(who):
        raise Refusal("refused", "hint_turn")
    return game.view(game.turn)


def take_back(draft: Draft, who: str, message: Message) -> None:
    """The deal goes on under a new id with fewer moves, so nothing stored is ever rewritten."""
    deal = draft.state.deal
    if deal is None or deal.number != message["deal"] or not deal.in_play:
        raise Refusal("outdated", "deal")
    if not (deal.seats_of(who) and alone_with_bots(deal) and draft.game.rules.skill):
        raise Refusal("forbidden", "take_back")
    seat = deal.seats_of(who)[0]
    moves = [(mover, str(move)) for mover, move in draft.game.moves]
    taps = _taps(deal, moves, seat)
    if not taps:
        raise Refusal("refused", "no_take_back")
    draft.made = moves[: taps[-1]]
    draft.cards = dealing.replay(deal, draft.made)
    deal.id, deal.moves, deal.turn = new_id(), len(draft.made), seat
    deal.take_backs += 1
    hand = deal.hands[seat]
    hand.waiting, hand.passed, hand.moved = [], None, len(taps) > 1
    hand.stand_in, hand.timeouts, hand.forward = False, 0, "off"


def _taps(deal: Deal, moves: list[tuple[int, str]], seat: int) -> list[int]:
    """How many moves had been made each time that the table stopped for this seat."""
    game, taps = dealing.replay(deal, moves[: deal.given]), []
    for made, (mover, move) in enumerate(moves[deal.given :], deal.given):
        asked = mover == seat == game.turn and game.legal_moves() != ["pass"]
        if asked and (made == deal.given or game.view(seat).phase != "finish_lead"):
            taps.append(made)
        game.play(move, mover)
    return taps
