"""The run of wins or losses of a person who plays alone against bots, and what it suggests."""

from collections.abc import Sequence

from koloda import ladder
from koloda.games import rules
from koloda.table.state import Deal, Lobby, Seat, State


def _company(game: str, seats: Sequence[Seat]) -> object:
    return game, sorted((seat.owner or "", seat.level or "") for seat in seats)


def carried(deal: Deal | None, lobby: Lobby) -> int:
    """A run goes on while the game, the person and the bots' levels stay as they are."""
    if deal and _company(deal.game, deal.seats) == _company(lobby.game, lobby.seats):
        return deal.run
    return 0


def after(deal: Deal) -> int:
    """With a deal that has just ended. A win with help tells nothing of the player."""
    people = [at for at, seat in enumerate(deal.seats) if seat.owner or seat.left]
    if len(people) != 1 or deal.start or deal.gentle or not rules(deal.game).skill:
        return 0
    assert deal.outcome is not None
    if not deal.scored:
        return deal.run
    run = ladder.extended(deal.run, people[0], deal.outcome.winners, deal.outcome.losers)
    return 0 if run > 0 and (deal.take_backs or deal.bot_moves) else run


def advice(state: State, who: str) -> ladder.Advice | None:
    deal, lobby = state.deal, state.lobby
    if not (deal and deal.outcome and deal.scored) or who != lobby.host or not deal.seats_of(who):
        return None
    levels = {at: seat.level for at, seat in enumerate(lobby.seats) if seat.level}
    return ladder.advice(carried(deal, lobby), levels, len(deal.outcome.winners), len(deal.seats))
