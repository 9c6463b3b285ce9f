"""Deals that are over: a table's list of them, and the proof in a record."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import Struct

from koloda.cards import JOKERS
from koloda.games import rules
from koloda.table import fair
from koloda.table.errors import Refusal
from koloda.table.names import names_of
from koloda.table.protocol import answers, documents
from koloda.table.state import Outcome, Seat

PAGE = 50
LATEST = 10**9 - 1  # past any deal's number


class EndedDeal(Struct):
    id: str
    number: int
    game: str
    seats: list[Seat]
    outcome: Outcome
    ended: int  # seconds since 1970
    cut_by: int | None = None  # the seat that then cut, and so became the fool


def page(deals: Sequence[EndedDeal], keys: Collection[str], lang: str) -> documents.PastDeals:
    listed: list[documents.PastDeal] = [
        {
            "id": deal.id,
            "number": deal.number,
            "game": deal.game,
            "names": names_of(deal.seats, lang),
            "seats": [at for at, seat in enumerate(deal.seats) if seat.owner in keys],
            "outcome": deal.outcome,
            "cut_by": deal.cut_by,
            "record": f"api/records/{deal.id}",
            "ended": deal.ended,
        }
        for deal in deals
    ]
    return {"deals": listed, "next": deals[-1].number if len(deals) == PAGE else None}


def proof_in(record: str) -> answers.Proof:
    """`record` is one that a table wrote."""
    import tomllib

    fields = tomllib.loads(record)
    if (noted := fields["notes"].get(fair.NOTE)) is None:
        raise Refusal("not_found", "no_proof")
    deck, seed = fields["deck"].split(), int(str(fields["seed"]), 0)
    return shown_proof(noted, seed, deck, fields["game"], fields)


def shown_proof(
    noted: Mapping[str, Any], seed: int, deck: list[str], game: str, given: Mapping[str, Any]
) -> answers.Proof:
    """With all that a client needs to shuffle again. The house rules are among `given`."""
    options = {
        option.name: given[option.name]
        for option in rules(game).options
        if option.name != "cards" and given.get(option.name, option.default) != option.default
    }
    cards = sum(card not in JOKERS for card in deck)
    return answers.Proof(**noted, seed=f"{seed:064x}", cards=cards, options=options, deck=deck)
