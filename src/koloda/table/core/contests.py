"""A deal that counts for a rating or a tournament: nobody is helped, and walking out is a loss."""

from koloda.bots import LEVELS
from koloda.games import rules
from koloda.table.core.draft import Draft
from koloda.table.state import Deal, Lobby, State

CLOCK = 60  # seconds, among people, where the host has set none
SHORTEST_CLOCK = 15  # or a host could win a rated deal before a guest had seen it


def is_rated(lobby: Lobby) -> bool:
    """The next deal. On a shared phone one player could see two hands."""
    owners = [seat.owner for seat in lobby.seats if seat.owner]
    apart = len(set(owners)) == len(owners)
    measured = all(seat.level in (None, *LEVELS) for seat in lobby.seats)  # unlike an owner's bot
    return lobby.rated and apart and measured and rules(lobby.game).skill and not lobby.gentle


def a_guest_is_away(draft: Draft) -> bool:
    """A host could otherwise take deal after deal from them on the clock."""
    lobby = draft.lobby
    return lobby.origin == "friends" and not lobby.members <= {lobby.host, *draft.presence.people}


def is_running(deal: Deal | None) -> bool:
    return deal is not None and deal.contest and deal.outcome is None


def is_attended(state: State) -> bool:
    """Time passes only at a table that is. A tournament's organiser may look in at any."""
    people = state.presence.people
    if state.lobby.origin != "round":
        return bool(people)
    return any(seat.owner in people for seat in state.lobby.seats)


def walked_out(deal: Deal) -> set[int]:
    """The seats whose people have left, or have let the clock run out twice in a row."""
    return {at for at, seat in enumerate(deal.seats) if seat.left or seat.stand_in}


def to_blame(deal: Deal, turn: int, out: set[int]) -> int:
    """The seat that gives up a deal that everyone has gone away from.

    It is a person's, the one to move if it can be; or else a partner's; or else the mover's.
    """
    seats, game = range(len(deal.seats)), rules(deal.game)
    people = [at for at in seats if deal.seats[at].owner]
    teams = {game.team(at, deal.options) for at in people} - {None}
    playing = [at for at in (turn, *seats) if at not in out]
    partners = [at for at in playing if game.team(at, deal.options) in teams]
    return next(iter([at for at in playing if at in people] + partners + playing))
