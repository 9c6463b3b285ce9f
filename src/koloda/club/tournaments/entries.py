"""Coming and going. A latecomer plays from the next round, and a leaver's results stand."""

from collections.abc import Collection, Mapping

from msgspec import UNSET
from msgspec.structs import replace

from koloda.club.players import Profile
from koloda.club.tournaments.requests import EntrantEdit, Entry
from koloda.club.tournaments.state import MOST_ENTRIES, Entrant, Tournament
from koloda.club.tournaments.terms import most_players
from koloda.table.errors import Refusal
from koloda.table.names import name_of, told_apart
from koloda.table.state import Seat


def why_not_enter(tournament: Tournament, own: Entrant | None) -> Refusal | None:
    if tournament.finished:
        return Refusal("refused", "tournament.finished")
    if own and own.status == "removed":
        return Refusal("forbidden", "tournament.removed")
    if own and own.status == "in":
        return None
    if tournament.terms.closed:
        return Refusal("refused", "tournament.closed")
    if own is None and len(tournament.entrants) >= MOST_ENTRIES:
        return Refusal("refused", "tournament.entries", most=MOST_ENTRIES)
    return _why_full(tournament)


def _why_full(tournament: Tournament) -> Refusal | None:
    most = most_players(tournament.terms)
    full = len(tournament.active) >= most
    return Refusal("refused", "tournament.full", most=most) if full else None


def enter(tournament: Tournament, key: str, asked: Entry) -> Tournament:
    """Or come back. Only the organiser changes the name of someone who is in the standings."""
    own = tournament.entry_of([key])
    if refusal := why_not_enter(tournament, own):
        raise refusal
    if own in tournament.listed:
        return _put(tournament, replace(own, status="in"))
    entrant = Entrant(own.number if own else len(tournament.entrants) + 1, key, "", asked.portrait)
    return _put(tournament, _named(tournament, entrant, asked.name))


def leave(tournament: Tournament, keys: Collection[str]) -> Tournament:
    own = tournament.entry_of(keys)
    if own is None or own.status != "in" or tournament.finished:
        return tournament
    return _put(tournament, replace(own, status="left"))


def edit(tournament: Tournament, number: int, asked: EntrantEdit) -> Tournament:
    """The organiser's. Someone who is removed loses the game that they are playing."""
    if not 1 <= number <= len(tournament.entrants) or tournament.entrant(number).player is None:
        raise Refusal("not_found", "tournament.no_player")
    entrant = tournament.entrant(number)
    if asked.name is not UNSET:
        entrant = _named(tournament, entrant, asked.name)
    if asked.removed is True:
        entrant = replace(entrant, status="removed")
        pairings = tuple(
            replace(p, ruling="second" if p.first == number else "first")
            if p.result is None and number in p.people
            else p
            for p in tournament.pairings
        )
        tournament = replace(tournament, pairings=pairings)
    elif asked.removed is False and entrant.status != "in":
        if refusal := _why_full(tournament):
            raise refusal
        if any(other.player == entrant.player for other in tournament.active):
            raise Refusal("refused", "tournament.twice")
        entrant = _named(tournament, replace(entrant, status="in"), entrant.name)
    return _put(tournament, entrant)


def sanction(tournament: Tournament, profiles: Mapping[str, Profile]) -> Tournament:
    """Follow the word of the server's owner."""
    for entrant in tournament.active:
        profile = profiles.get(entrant.player or "", Profile())
        if profile.banned:
            tournament = _put(tournament, replace(entrant, status="removed"))
        elif profile.name_locked and profile.name:
            tournament = _put(tournament, _named(tournament, entrant, profile.name))
    return tournament


def merge(tournament: Tournament, old: str, new: str) -> Tournament:
    entrants = tuple(replace(e, player=new) if e.player == old else e for e in tournament.entrants)
    organiser = new if tournament.organiser == old else tournament.organiser
    return _one_each(replace(tournament, entrants=entrants, organiser=organiser))


def forget(tournament: Tournament, keys: Collection[str]) -> Tournament:
    """The results stay, without the name. With no organiser, there can be no more rounds."""
    for entrant in tournament.entrants:
        if entrant.player in keys:
            tournament = _put(tournament, replace(entrant, player=None, name="", portrait=None))
    if tournament.organiser not in keys:
        return _one_each(tournament)
    terms = replace(tournament.terms, title="")
    return replace(tournament, organiser=None, finished=True, terms=terms)


def reopen(tournament: Tournament) -> Tournament:
    return _one_each(replace(tournament, finished=False))


def _one_each(tournament: Tournament) -> Tournament:
    """Nobody may be paired with themselves, or with a deleted player. The earlier entry stays."""
    seen: set[str | None] = {None}
    for entrant in () if tournament.finished else tournament.active:
        if entrant.player in seen:
            tournament = _put(tournament, replace(entrant, status="left"))
        seen.add(entrant.player)
    return tournament


def _named(tournament: Tournament, entrant: Entrant, name: str) -> Entrant:
    def seat(number: int, name: str) -> Seat:
        return Seat(player=str(number), owner="someone", name=name, number=number - 1)

    if not name:
        raise Refusal("malformed", "tournament.no_name")
    others = [seat(other.number, other.name) for other in tournament.listed]
    return replace(entrant, name=name_of(told_apart(seat(entrant.number, str(name)), others), "en"))


def _put(tournament: Tournament, entrant: Entrant) -> Tournament:
    before, after = tournament.entrants[: entrant.number - 1], tournament.entrants[entrant.number :]
    return replace(tournament, entrants=(*before, entrant, *after))
