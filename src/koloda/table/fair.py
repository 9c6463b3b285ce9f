"""The fair deal. docs/fair-deal.md describes the method."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from koloda.errors import KolodaError
from koloda.table.state import Deal

if TYPE_CHECKING:
    from koloda.engine.game import Game

NOTE = "fair_deal"  # the key in a record's notes
_VALUE = re.compile(r"[0-9a-f]{64}")
_METHOD = 1


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def seed_from(secret: str, contributions: Sequence[str]) -> int:
    return int.from_bytes(hashlib.sha256(bytes.fromhex(secret + "".join(contributions))).digest())


def seed_of(deal: Deal) -> int:
    return seed_from(deal.secret, [seat.contribution for seat in deal.seats])


def proof_of(deal: Deal) -> dict[str, Any]:
    """It gives away every card, so there is none until the deal is over."""
    assert deal.outcome is not None
    return {
        "method": _METHOD,
        "commitment": commitment_to(deal.secret),
        "secret": deal.secret,
        "contributions": [seat.contribution for seat in deal.seats],
    }


def check(game: "Game") -> dict[str, bool]:
    """Whether each link holds, from the commitment in a record's notes to its deck."""
    proof = game.notes.get(NOTE)
    if proof is None:
        raise KolodaError("table.verify.no_proof")
    if not _is_proof(proof, game.players):
        raise KolodaError("table.verify.damaged")
    seed = seed_from(proof["secret"], proof["contributions"])
    return {
        "commitment": commitment_to(proof["secret"]) == proof["commitment"],
        "seed": seed == game.seed,
        "deck": game.deck is not None and game.deck == _deck_from(seed, game),
    }


def _is_proof(proof: Any, players: int) -> bool:
    if not isinstance(proof, dict) or proof.get("method") != _METHOD:
        return False
    contributions = proof.get("contributions")
    if not isinstance(contributions, list) or len(contributions) != players:
        return False
    values = [proof.get("commitment"), proof.get("secret"), *(c for c in contributions if c != "")]
    return all(isinstance(value, str) and _VALUE.fullmatch(value) for value in values)


def _deck_from(seed: int, game: "Game") -> tuple[str, ...] | None:
    from koloda.start import new

    options: dict[str, Any] = game.options
    try:
        return new(game.name, game.players, seed=seed, dealer=game.dealer, **options).deck
    except KolodaError:  # no table deals a deck of that size
        return None
