"""The messages that change a table, and who may send them."""

from collections.abc import Callable, Sequence
from typing import Any

from koloda.score import Score
from koloda.table.core import coaching, dealing, holdups, playing, seating
from koloda.table.core.commands import Fresh, Request
from koloda.table.core.draft import Draft
from koloda.table.errors import Refusal
from koloda.table.protocol import requests as sent
from koloda.table.state import Lobby, Origin, Seat, State

_FOR_A_SEAT: dict[type, Callable[[Draft, str, int, Any], None]] = {
    sent.Move: playing.move,
    sent.Withdraw: playing.withdraw,
    sent.GiveUp: playing.give_up,
    sent.StandIn: playing.stand_in,
    sent.Forward: playing.forward,
}
_AT_THE_TABLE: dict[type, Callable[[Draft, str, Any], None]] = {
    sent.Sit: seating.sit,
    sent.Rename: seating.rename,
    sent.Leave: seating.leave,
    sent.ClaimHost: seating.claim_host,
    sent.Cut: dealing.cut,
    sent.Entropy: dealing.contribute,
}
_THE_HOSTS: dict[type, Callable[[Draft, Any], None]] = {
    sent.Setup: seating.setup,
    sent.Seat: seating.set_seat,
    sent.SwapSeats: seating.swap_seats,
    sent.Host: seating.pass_hosting,
}


def obey(draft: Draft, request: Request) -> None:
    who, message, deal = request.who, request.message, draft.announced
    if isinstance(message, sent.ForSeat):
        if deal is None or deal.number != message.deal or not deal.in_play:
            raise Refusal("outdated", "deal")
        if isinstance(message, sent.TakeBack):
            return coaching.take_back(draft, who, request.fresh)
        if isinstance(message, sent.Redo):
            return coaching.redo(draft, who)
        seat = request.seat if message.seat is None else message.seat
        if seat is None or seat >= len(deal.seats):
            raise Refusal("forbidden", "no_hand")
        return _FOR_A_SEAT[type(message)](draft, who, seat, message)
    if isinstance(message, sent.Restart):
        return dealing.restart(draft, who, message, request.fresh)
    if isinstance(message, sent.Deal):
        return dealing.ask_for_deal(draft, who, request.fresh)
    if not isinstance(message, sent.ByHost):
        return _AT_THE_TABLE[type(message)](draft, who, message)
    if who != draft.lobby.host:
        raise Refusal("forbidden", "not_host")
    return _THE_HOSTS[type(message)](draft, message)


def allowed(state: State, who: str) -> list[str]:
    """The messages about the table that would work now."""
    lobby = state.lobby
    places, member = lobby.seats_of(who), who in lobby.members
    works = {
        "sit": seating.place_for_newcomer(lobby) is not None,
        "leave": member,
        "say": bool(places),
        "setup": who == lobby.host,
        "deal": member and state.between_deals and dealing.deals_again(lobby),
        "cut": any(dealing.may_cut(state, place) for place in places),
        "claim_host": holdups.may_claim_host(state, who),
        "nudge": holdups.kept_waiting(state, who) is not None,
        "restart": dealing.may_restart(state, who),
    }
    return [name for name, does in works.items() if does]


def new_table(
    table_id: str, who: str, asked: sent.NewTable, fresh: Fresh, start: coaching.Start | None = None
) -> State:
    """With `start`, its first deal goes on from a record."""
    game = str(asked.game)
    empty = State(id=table_id, version=0, lobby=Lobby(game=game, host=who), score=Score(game))
    draft = Draft(empty)
    seating.open_table(draft, who, asked)
    if start:
        coaching.practise(draft, start, fresh)
    elif asked.start:
        dealing.announce(draft, fresh)
    return _first_state(draft)


def matched_table(
    table_id: str, origin: Origin, people: Sequence[Seat], asked: sent.NewTable, fresh: Fresh
) -> State:
    """One with no host, for people whom the server has brought together, with its deal announced.

    Of each seat, only the owner, name and portrait count. `asked.players` must be their number.
    """
    game = str(asked.game)
    lobby = Lobby(game=game, host=None, origin=origin)
    draft = Draft(State(id=table_id, version=0, lobby=lobby, score=Score(game)))
    seating.setup(draft, asked, len(people))
    for place, person in enumerate(people):
        seating.seat_person(draft, place, person.owner or "", person.name, person.portrait)
    dealing.announce(draft, fresh)
    return _first_state(draft)


def _first_state(draft: Draft) -> State:
    return State(
        id=draft.before.id,
        version=1,
        lobby=draft.lobby,
        score=draft.score,
        deal=draft.announced,
        progress=draft.progress,
    )
