"""Starting a round, deciding its games, and finishing."""

from collections.abc import Callable

from msgspec.structs import replace

from koloda.club.tournaments.pairing import pair, yet_to_meet
from koloda.club.tournaments.requests import Closing
from koloda.club.tournaments.state import (
    MOST_REPLAYS,
    MOST_ROUNDS,
    Manner,
    Pairing,
    Tournament,
    Verdict,
)
from koloda.table.errors import Refusal
from koloda.table.state import State


def start_next(tournament: Tournament, asked: Closing, new_id: Callable[[], str]) -> Tournament:
    """A bye is a point in a Swiss. Where all play all, everyone has the same games anyway."""
    if asked.round < tournament.round:
        return tournament
    if tournament.finished:
        raise Refusal("refused", "tournament.finished")
    tournament = _close_round(tournament, asked)
    if tournament.round >= MOST_ROUNDS:
        raise Refusal("refused", "tournament.rounds", most=MOST_ROUNDS)
    if len(tournament.active) < 2:
        raise Refusal("refused", "tournament.too_few")
    if not (boards := pair(tournament)):
        why = "repeat" if yet_to_meet(tournament) else "all_met"
        raise Refusal("refused", f"tournament.{why}")
    bye: Verdict = "first" if tournament.terms.system == "swiss" else "neither"
    new = [
        Pairing(tournament.round + 1, board, first, second, table=new_id())
        if second
        else Pairing(tournament.round + 1, board, first, None, ruling=bye)
        for board, (first, second) in enumerate(boards, 1)
    ]
    return replace(tournament, pairings=(*tournament.pairings, *new))


def finish(tournament: Tournament, asked: Closing) -> Tournament:
    return replace(_close_round(tournament, asked), finished=True)


def _close_round(tournament: Tournament, asked: Closing) -> Tournament:
    if asked.round != tournament.round:
        raise Refusal("outdated", "tournament.other_round")
    if (count := len(tournament.undecided)) and not asked.undecided:
        raise Refusal("refused", "tournament.undecided", count=count)
    decided = (p if p.result else replace(p, ruling=asked.undecided) for p in tournament.pairings)
    return replace(tournament, pairings=tuple(decided))


def rule(tournament: Tournament, round_: int, board: int, result: Verdict | None) -> Tournament:
    """In any round, even after the end. The rounds that were paired since then stand."""
    pairing = _game(tournament, round_, board)
    if result is None and pairing.played is None:
        _check_open(tournament, pairing)
    return _put(tournament, pairing, replace(pairing, ruling=result))


def replay(tournament: Tournament, round_: int, board: int, replays: int, table: str) -> Tournament:
    """At a new table, as when a phone has gone flat."""
    old = _game(tournament, round_, board)
    if replays != old.replays:
        return tournament
    _check_open(tournament, old)
    if replays >= MOST_REPLAYS:
        raise Refusal("refused", "tournament.replays", most=MOST_REPLAYS)
    players = [tournament.entrant(number) for number in old.people]
    if any(entrant.status != "in" for entrant in players):
        raise Refusal("refused", "tournament.gone")
    return _put(tournament, old, Pairing(round_, board, old.first, old.second, table, replays + 1))


def ending_at(table: State) -> tuple[Verdict, Manner]:
    """Of the deal that has just ended there."""
    outcome = table.deal.outcome if table.deal else None
    assert outcome is not None
    verdicts: dict[tuple[int, ...], Verdict] = {(1,): "first", (0,): "second"}
    verdict = verdicts.get(outcome.losers, "draw")
    if outcome.gave_up is None:
        return verdict, "played"
    return verdict, "clock" if table.progress.seats[outcome.gave_up].timeouts > 1 else "gave_up"


def _game(tournament: Tournament, round_: int, board: int) -> Pairing:
    for pairing in tournament.pairings:
        if (pairing.round, pairing.board) == (round_, board) and pairing.second:
            return pairing
    raise Refusal("not_found", "tournament.no_game")


def _check_open(tournament: Tournament, pairing: Pairing) -> None:
    if tournament.finished or pairing.round != tournament.round:
        raise Refusal("refused", "tournament.round_over")


def _put(tournament: Tournament, old: Pairing, new: Pairing) -> Tournament:
    return replace(tournament, pairings=tuple(new if p is old else p for p in tournament.pairings))
