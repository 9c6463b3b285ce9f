"""What a person may do with a hand: move, give up, fast-forward, or leave it to a bot."""

from typing import TYPE_CHECKING

from koloda.games.table import table_play
from koloda.table.core import dealing, holdups, waiting
from koloda.table.core.draft import Draft
from koloda.table.errors import Refusal
from koloda.table.protocol import requests as sent
from koloda.table.state import StandInReason, State

if TYPE_CHECKING:
    from koloda.engine.game import View


def is_out(view: "View", seat: int) -> bool:
    return any(seat in group for group in view.out)


def allowed(state: State, view: "View", who: str, seat: int) -> list[str]:
    """Which of `give_up`, `stand_in` and `forward` someone may send for a seat."""
    deal, host, present = state.deal, state.lobby.host, state.presence.people
    if deal is None or not deal.in_play or (owner := deal.seats[seat].owner) is None:
        return []
    if is_out(view, seat):
        return ["forward"] if owner == who else []
    if deal.contest:
        return ["give_up", *["forward"] * (not view.rules.skill)] if owner == who else []
    if owner == who:
        return ["give_up", "stand_in", *["forward"] * (not view.rules.skill)]
    in_charge = who == host or (host not in present and deal.seats_of(who))
    replaceable = (in_charge and owner not in present) or holdups.may_replace(state, who, seat)
    return ["stand_in"] if replaceable else []


def move(draft: Draft, who: str, seat: int, message: sent.Move) -> None:
    _check_own(draft, who, seat)
    if message.round != draft.game.round or _is_upset(draft, seat, message.seen):
        raise Refusal("outdated", "round")
    stood_in, own = draft.deal.seats[seat].stand_in, draft.progress.seats[seat]
    if stood_in or own.timeouts:
        _set_stand_in(draft, seat, None)
    waiting.offer(draft, seat, message.moves, message.on)
    draft.private = not (draft.made or stood_in)
    if draft.made and not own.moved:
        draft.set_progress(seat, moved=True)


def _is_upset(draft: Draft, seat: int, seen: int | None) -> bool:
    """By another's move that its sender had yet to see."""
    if seen is None or seen >= draft.progress.moves:
        return False
    kinds = table_play(draft.deal.game).upsets
    since = draft.game.view(seat).events(seen + 1) if kinds else ()
    return any(event.kind in kinds and event.seat != seat for event in since)


def withdraw(draft: Draft, who: str, seat: int, message: sent.Withdraw) -> None:
    _check_own(draft, who, seat)
    waiting.withdraw(draft, seat, message.moves)
    draft.private = True


def give_up(draft: Draft, who: str, seat: int, message: sent.GiveUp) -> None:
    _check_own(draft, who, seat)
    _check_allowed(draft, who, seat, "give_up")
    dealing.finish(draft, gave_up=seat, scored=not dealing.may_restart(draft.before, who))


def forward(draft: Draft, who: str, seat: int, message: sent.Forward) -> None:
    _check_own(draft, who, seat)
    _check_allowed(draft, who, seat, "forward")
    draft.set_deal_seat(seat, forward=message.mode)


def stand_in(draft: Draft, who: str, seat: int, message: sent.StandIn) -> None:
    _check_allowed(draft, who, seat, "stand_in")
    own = draft.deal.seats[seat]
    why: StandInReason = "idle" if own.owner in draft.presence.people else "away"
    if who == own.owner:
        why = "asked"
    elif own.stand_in:
        why = own.stand_in_for
    _set_stand_in(draft, seat, why if message.on else None)


def take_seats_back(draft: Draft, who: str) -> bool:
    """From a stand-in that only an absence called for. Say whether there was one."""
    seats = draft.deal.seats if draft.cards else ()
    back = [
        at
        for at, seat in enumerate(seats)
        if seat.owner == who and seat.stand_in and seat.stand_in_for in ("away", "clock")
    ]
    for seat in back:
        _set_stand_in(draft, seat, None)
    return bool(back)


def _set_stand_in(draft: Draft, seat: int, why: StandInReason | None) -> None:
    draft.set_deal_seat(seat, stand_in=why is not None, stand_in_for=why or "away")
    draft.lend_hand(seat, why is not None)
    draft.set_progress(seat, timeouts=0)


def _check_own(draft: Draft, who: str, seat: int) -> None:
    if draft.deal.seats[seat].owner != who:
        raise Refusal("forbidden", "not_yours")


def _check_allowed(draft: Draft, who: str, seat: int, action: str) -> None:
    if action not in allowed(draft.before, draft.game.view(None), who, seat):
        raise Refusal(
            "forbidden", "contest" if draft.deal.contest and action == "stand_in" else action
        )
