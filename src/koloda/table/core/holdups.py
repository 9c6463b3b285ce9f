"""What the others may do about a person for whom the whole table is waiting."""

from koloda.table import pace
from koloda.table.state import State, Wait


def wait_at(state: State, now: float) -> Wait | None:
    """A child takes as long as it likes, and a clock that the host has set is left to run out."""
    deal, lobby, step, turn = state.deal, state.lobby, state.step, state.progress.turn
    if deal is None or deal.outcome:
        who, turn = None if lobby.gentle else lobby.host, None
    elif turn is None or deal.gentle or not state.ready or (step and step.reason != "timeout"):
        return None
    else:
        who = deal.seats[turn].owner
    here = state.presence.people
    if who is None or not any(seat.owner != who and seat.owner in here for seat in lobby.seats):
        return None  # nobody is here to wait
    nudge_at, replace_at = state.since + pace.NUDGE_AFTER, state.since + pace.REPLACE_AFTER
    if now < nudge_at:
        return Wait(who, turn, due=nudge_at)
    if step:
        return Wait(who, turn, long=True)
    if now < replace_at:
        return Wait(who, turn, long=True, due=replace_at)
    return Wait(who, turn, long=True, too_long=True)


def kept_waiting(state: State, who: str) -> Wait | None:
    """The long wait, if this player is one of those who are kept."""
    wait = state.held_up
    return wait if wait and who != wait.who and state.lobby.seats_of(who) else None


def may_replace(state: State, who: str, seat: int) -> bool:
    wait = kept_waiting(state, who)
    return wait is not None and wait.too_long and wait.seat == seat


def may_claim_host(state: State, who: str) -> bool:
    host, wait = state.lobby.host, kept_waiting(state, who)
    if who == host or state.lobby.origin != "friends" or not state.lobby.seats_of(who):
        return False
    seats = state.deal.seats if state.deal else ()
    replaced = any(s.owner == host and s.stand_in and s.stand_in_for == "idle" for s in seats)
    return state.presence.host_gone or replaced or bool(wait and wait.too_long and wait.who == host)
