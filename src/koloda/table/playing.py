"""What a person may do with a hand: move, give up, fast-forward, or leave it to a bot."""

from typing import TYPE_CHECKING

from koloda.table import dealing, waiting
from koloda.table.draft import Draft, Room
from koloda.table.messages import Message
from koloda.table.refusals import Refusal
from koloda.table.state import Hand, State

if TYPE_CHECKING:
    from koloda.engine.game import View


def is_out(view: "View", seat: int) -> bool:
    return any(seat in group for group in view.out)


def allowed(state: State, room: Room, view: "View", who: str, seat: int) -> list[str]:
    """Which of `give_up`, `stand_in` and `forward` someone may send for a seat."""
    deal = state.deal
    if deal is None or not deal.in_play or deal.hands[seat].owner is None:
        return []
    owner, out = deal.hands[seat].owner, is_out(view, seat)
    if owner == who:
        return (
            ["forward"] if out else ["give_up", "stand_in", *["forward"] * (not view.rules.skill)]
        )
    in_charge = who == state.host or (state.host not in room.present and deal.seats_of(who))
    return ["stand_in"] if in_charge and not out and owner not in room.present else []


def move(draft: Draft, who: str, message: Message) -> None:
    seat, hand = _own_hand(draft, who, message)
    if message["round"] != draft.game.round:
        raise Refusal("outdated", "round")
    waiting.offer(draft, seat, message["moves"], message.get("on"))
    draft.private = not (draft.made or hand.stand_in)
    hand.stand_in, hand.timeouts = False, 0
    hand.moved = hand.moved or bool(draft.made)


def withdraw(draft: Draft, who: str, message: Message) -> None:
    _, hand = _own_hand(draft, who, message)
    waiting.withdraw(hand, message.get("moves"))
    draft.private = True


def give_up(draft: Draft, who: str, message: Message) -> None:
    seat, _ = _own_hand(draft, who, message)
    _check_allowed(draft, who, seat, "give_up")
    dealing.finish(draft, gave_up=seat)


def forward(draft: Draft, who: str, message: Message) -> None:
    seat, hand = _own_hand(draft, who, message)
    _check_allowed(draft, who, seat, "forward")
    hand.forward = message["mode"]


def stand_in(draft: Draft, who: str, message: Message) -> None:
    seat, hand = _hand(draft, message)
    _check_allowed(draft, who, seat, "stand_in")
    hand.stand_in, hand.timeouts = message["on"], 0


def take_seats_back(draft: Draft, who: str) -> None:
    for hand in draft.deal.hands:
        if hand.owner == who:
            hand.stand_in, hand.timeouts = False, 0


def _hand(draft: Draft, message: Message) -> tuple[int, Hand]:
    deal, seat = draft.state.deal, message.get("seat")
    if deal is None or deal.number != message["deal"] or not deal.in_play:
        raise Refusal("outdated", "deal")
    if seat is None or seat >= len(deal.hands):
        raise Refusal("forbidden", "no_hand")
    return seat, deal.hands[seat]


def _own_hand(draft: Draft, who: str, message: Message) -> tuple[int, Hand]:
    seat, hand = _hand(draft, message)
    if hand.owner != who:
        raise Refusal("forbidden", "not_yours")
    return seat, hand


def _check_allowed(draft: Draft, who: str, seat: int, action: str) -> None:
    if action not in allowed(draft.state, draft.room, draft.game.view(None), who, seat):
        raise Refusal("forbidden", action)
