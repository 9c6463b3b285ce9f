"""The messages that store nothing, and what a table says besides its state."""

from collections.abc import Iterable
from time import monotonic
from typing import TYPE_CHECKING

from koloda.locales import say
from koloda.moves import Move
from koloda.table import picks
from koloda.table.guest import Guest
from koloda.table.journal import Returned
from koloda.table.messages import Message
from koloda.table.names import name_of
from koloda.table.phrases import REACTIONS, text_of
from koloda.table.refusals import Refusal
from koloda.table.seating import own_place
from koloda.table.state import Deal, State

if TYPE_CHECKING:
    from koloda.engine.game import Game

_SAYING = 1.0


def look(deal: Deal | None, guest: Guest, seat: int | None) -> None:
    if not deal or seat not in (None, *deal.seats_of(guest.who)):
        raise Refusal("forbidden", "not_yours")
    guest.looking, guest.told = (deal.number, seat), None


def preview(deal: Deal | None, game: "Game | None", guest: Guest, message: Message) -> None:
    if not (deal and deal.in_play and game):
        raise Refusal("outdated", "deal")
    found = picks.preview(game.view(guest.seat_in(deal)), message["moves"])
    guest.send({"type": "preview", "id": message.get("id"), "picked": message["moves"]} | found)


def speaker(state: State, guest: Guest, message: Message) -> str:
    """The player in whose name a guest may say something now."""
    seat = state.seats[own_place(state, guest.who, message)]
    if monotonic() - guest.spoke_at < _SAYING:
        raise Refusal("too_fast", "too_fast")
    guest.spoke_at = monotonic()
    return seat.player or ""


def tell_phrase(state: State, guests: Iterable[Guest], player: str, phrase: str) -> None:
    seat = next((seat for seat in state.seats if seat.player == player), None)
    if seat is None:  # has left since, through another process
        return
    for guest in guests:
        guest.send(
            {
                "type": "said",
                "player": player,
                "name": name_of(seat, guest.lang),
                "phrase": phrase,
                "text": text_of(phrase, guest.lang),
                "emoji": REACTIONS.get(phrase),
            }
        )


def hand_back(deal: Deal, guests: list[Guest], returned: Returned) -> None:
    for seat, moves in returned.items():
        for guest in guests:
            if guest.seat_in(deal) == seat:
                text = say("table.returned", guest.lang, cards=[Move(move) for move in moves])
                guest.send({"type": "returned", "seat": seat, "moves": moves, "text": text})
