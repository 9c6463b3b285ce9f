"""What each reader is shown. The link shows names and results, and never who a player is."""

from collections.abc import Collection
from typing import TypedDict

from msgspec.structs import replace

from koloda.club.tournaments import entries, pairing, terms
from koloda.club.tournaments.standings import TIE_BREAKS, standings
from koloda.club.tournaments.state import Manner, Pairing, Status, Terms, Tournament, Verdict
from koloda.engine.rules import Value
from koloda.games import rules
from koloda.locales import say


class TournamentPlayer(TypedDict):
    number: int
    name: str
    portrait: int | None
    status: Status
    place: int
    points: float
    tie_breaks: list[float]


class TournamentGame(TypedDict):
    round: int
    board: int
    first: int
    second: int | None
    result: Verdict | None
    played: Verdict | None  # the deal's own
    manner: Manner | None
    ruled: bool
    dealt: bool
    replays: int
    table: str | None  # only for its players and the organiser


class TournamentReader(TypedDict):
    organiser: bool
    number: int | None
    status: Status | None
    cannot_enter: str | None
    game: TournamentGame | None  # in the latest round


class TournamentView(TypedDict):
    id: str
    stamp: str  # changes whenever anything here does
    title: str
    terms: Terms
    values: dict[str, list[Value]]  # that each house rule may still be given
    finished: bool
    round: int
    rounds_advised: int
    all_met: bool
    undecided: int
    tie_breaks: list[str]
    players: list[TournamentPlayer]  # the best first
    games: list[TournamentGame]  # of one round
    you: TournamentReader


class TournamentLine(TypedDict):
    id: str
    title: str
    game: str
    round: int
    finished: bool
    organiser: bool
    playing: bool
    table: str | None  # at which the reader has a game to play
    idle: int  # seconds since it was last changed


class TournamentTable(TypedDict):
    tournament: str
    round: int
    board: int
    ruling: Verdict | None


class MyTournaments(TypedDict):
    tournaments: list[TournamentLine]
    at_table: TournamentTable | None


def title_of(chosen: Terms, lang: str) -> str:
    return chosen.title or say("tournament.untitled", lang, game=rules(chosen.game).title(lang))


def view(
    tournament: Tournament, stamp: str, keys: Collection[str], lang: str, round_: int | None = None
) -> TournamentView:
    own, organiser = tournament.entry_of(keys), tournament.organiser in keys
    number, chosen, latest = own.number if own else None, tournament.terms, tournament.round
    refusal, names = entries.why_not_enter(tournament, own), TIE_BREAKS[chosen.system]
    defaults = {option.name: option.default for option in rules(chosen.game).options}

    def game(p: Pairing) -> TournamentGame:
        return {
            "round": p.round,
            "board": p.board,
            "first": p.first,
            "second": p.second,
            "result": p.result,
            "played": p.played,
            "manner": p.manner,
            "ruled": bool(p.ruling and p.second),
            "dealt": p.dealt,
            "replays": p.replays,
            "table": p.table if organiser or number in p.people else None,
        }

    current = (game(p) for p in tournament.pairings if p.round == latest and number in p.people)
    return {
        "id": tournament.id,
        "stamp": stamp,
        "title": title_of(chosen, lang),
        "terms": replace(chosen, options=defaults | chosen.options),
        "values": terms.values_for_two(chosen) if organiser and not latest else {},
        "finished": tournament.finished,
        "round": latest,
        "rounds_advised": pairing.rounds_advised(tournament),
        "all_met": latest > 0 and not pairing.yet_to_meet(tournament),
        "undecided": len(tournament.undecided),
        "tie_breaks": [*names],
        "players": [
            {
                "number": line.entrant.number,
                "name": line.entrant.called(lang),
                "portrait": line.entrant.portrait,
                "status": line.entrant.status,
                "place": line.place,
                "points": line.points,
                "tie_breaks": [getattr(line, name) for name in names],
            }
            for line in standings(tournament)
        ],
        "games": [game(p) for p in tournament.pairings if p.round == (round_ or latest)],
        "you": {
            "organiser": organiser,
            "number": number,
            "status": own.status if own else None,
            "cannot_enter": refusal.say(lang) if refusal else None,
            "game": next(current, None),
        },
    }
