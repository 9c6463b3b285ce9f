"""What the server may have a table do, which no message at the table can ask."""

from collections.abc import Callable, Collection
from typing import TypeVar

from msgspec.structs import replace

from koloda.table.core import contests, dealing, seating
from koloda.table.core.commands import (
    Abandon,
    Admit,
    Dismiss,
    Forget,
    Order,
    Reassign,
    Rename,
    RenameMember,
)
from koloda.table.core.draft import Draft
from koloda.table.errors import Refusal
from koloda.table.protocol import requests as sent
from koloda.table.protocol.fields import Id, Name
from koloda.table.state import DealSeat, Seat

S = TypeVar("S", bound=Seat)


def obey(draft: Draft, order: Order) -> None:
    match order:
        case Reassign(old, new):
            _reassign(draft, old, new)
        case Rename(who, name):
            for place in draft.lobby.seats_of(who):
                seating.rename(draft, who, sent.Rename(Id("-"), Name(name), place))
        case Forget(keys):
            _forget(draft, keys)
        case Admit():
            _admit(draft, order)
        case RenameMember(member, name, portrait):
            for place, seat in enumerate(draft.lobby.seats):
                if seat.member == member and seat.owner:
                    message = sent.Rename(Id("-"), Name(name), place, portrait)
                    seating.rename(draft, seat.owner, message)
        case Dismiss(member):
            _dismiss(draft, member)
        case Abandon(deal) if contests.is_running(draft.announced) and draft.deal.id == deal:
            here = any(seat.owner in draft.presence.people for seat in draft.deal.seats)
            if draft.cards and draft.game.turn is not None and not here:
                out = dealing.seats_out(draft)
                dealing.finish(draft, contests.to_blame(draft.deal, draft.game.turn, out))


def _change_seats(draft: Draft, change: Callable[[Seat], Seat]) -> None:
    """Wherever the table keeps one."""
    lobby = draft.lobby
    draft.set_lobby(seats=tuple(map(change, lobby.seats)), former=tuple(map(change, lobby.former)))
    if draft.announced:
        draft.set_deal(seats=tuple(map(change, draft.deal.seats)))


def _reassign(draft: Draft, old: Collection[str], new: str) -> None:
    def owned(seat: Seat) -> Seat:
        if isinstance(seat, DealSeat) and seat.left_by in old:
            return replace(seat, left_by=new)
        return replace(seat, owner=new) if seat.owner in old else seat

    _change_seats(draft, owned)
    if draft.lobby.host in old:
        draft.set_lobby(host=new)


def _admit(draft: Draft, order: Admit) -> None:
    """A member who has left, or has never come, sits down if there is room."""
    member, who = order.member, order.who
    before = {seat.owner for seat in draft.lobby.seats if seat.member == member}
    if before - {who} and contests.is_running(draft.announced):
        raise Refusal("refused", "contest.terms")
    _change_seats(draft, lambda s: replace(s, owner=who) if s.member == member and s.owner else s)
    if draft.lobby.host in before and not draft.lobby.seats_of(draft.lobby.host or ""):
        draft.set_lobby(host=who)
    if before:
        return
    seats = draft.lobby.seats
    own = [
        at
        for at in draft.lobby.seats_of(who)
        if seats[at].name == order.name and not seats[at].member
    ]
    private = replace(draft.lobby, public=False)  # which adds a seat where a public one would not
    if (place := own[0] if own else seating.place_for_newcomer(private)) is None:
        return
    if not own:
        back = next((seat.name for seat in draft.lobby.former if seat.member == member), order.name)
        seating.seat_person(draft, place, who, back, order.portrait)
        draft.set_lobby(host=draft.lobby.host or who)
    draft.set_seat(place, member=member)


def _dismiss(draft: Draft, member: str) -> None:
    """A link's maker need not be the host, so not even the host's hand may be taken away."""
    for place, seat in enumerate(draft.lobby.seats):
        if seat.member == member:
            if contests.is_running(draft.announced) and seat.player in draft.deal.players:
                raise Refusal("refused", "contest.terms")
            seating.set_seat(draft, sent.Seat(Id("-"), place, None))


def _forget(draft: Draft, keys: Collection[str]) -> None:
    def nameless(seat: Seat) -> Seat:
        if isinstance(seat, DealSeat) and seat.left_by in keys:
            return replace(seat, left_by=None, name="", namesake=0, portrait=None)
        return seat

    for who in sorted(draft.lobby.members.intersection(keys)):
        seating.leave(draft, who, sent.Leave(Id("-")))
    _change_seats(draft, nameless)
    draft.set_lobby(former=tuple(seat for seat in draft.lobby.former if seat.owner not in keys))
