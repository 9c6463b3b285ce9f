"""What is played, and the tables at which it is."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from koloda.club.tournaments.requests import Choices
from koloda.club.tournaments.state import MOST_ALL_PLAY_ALL, MOST_PLAYERS, Terms, Tournament
from koloda.engine.rules import Value
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.table.core.commands import Fresh
from koloda.table.core.requests import matched_table
from koloda.table.errors import Refusal
from koloda.table.protocol.fields import GameName
from koloda.table.protocol.requests import NewTable
from koloda.table.state import Seat, State

_FIXED = ("system", "game", "options", "rated")  # once the first round has begun


def most_players(terms: Terms) -> int:
    return MOST_PLAYERS if terms.system == "swiss" else MOST_ALL_PLAY_ALL


def table_for(terms: Terms, table_id: str, people: list[Seat], fresh: Fresh) -> State:
    asked = NewTable(
        game=GameName(terms.game),
        players=2,
        options=terms.options,
        clock=terms.clock,
        strict=terms.strict,
        rated=terms.rated,
    )
    return matched_table(table_id, "round", people, asked, fresh)


def choose(tournament: Tournament, asked: Choices) -> Tournament:
    old = tournament.terms
    given = {
        name: str(value) if isinstance(value, str) else value
        for name, value in asdict(asked).items()
        if value is not UNSET
    }
    new = replace(old, **given)
    new = replace(new, options=(old.options if new.game == old.game else {}) | asked.options)
    trial = table_for(new, "", [Seat(owner="1"), Seat(owner="2")], Fresh())  # which may refuse
    new = replace(new, options=trial.lobby.options, rated=new.rated and rules(new.game).skill)
    if tournament.round and any(getattr(old, name) != getattr(new, name) for name in _FIXED):
        raise Refusal("refused", "tournament.begun")
    if len(tournament.active) > most_players(new):
        raise Refusal("refused", "tournament.too_many_for_all", most=most_players(new))
    return replace(tournament, terms=new)


def values_for_two(terms: Terms) -> dict[str, list[Value]]:
    """What each house rule could be, with the others as they are."""
    game = rules(terms.game)

    def fits(name: str, value: Value) -> bool:
        try:
            game.check(2, **terms.options | {name: value})
        except KolodaError:
            return False
        return True

    return {o.name: [value for value in o.values if fits(o.name, value)] for o in game.options}
