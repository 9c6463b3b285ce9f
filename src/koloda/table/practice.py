"""A table that starts part of the way through a finished or recorded game."""

from contextlib import suppress
from dataclasses import dataclass

from koloda.engine.rules import Value
from koloda.errors import KolodaError
from koloda.table import dealing, seating
from koloda.table.messages import MOST_SEATS, Message
from koloda.table.refusals import Refusal
from koloda.table.state import State


@dataclass(frozen=True)
class Start:
    game: str
    players: int
    options: dict[str, Value]
    record: str  # as far as the point of starting, and with no notes
    seat: int  # the person's


def start_from(record: str, after: int, seat: int) -> Start:
    """This replays the record, so call it off the event loop, with the game's kernels ready."""
    from koloda.engine.interface import game_after, length_of
    from koloda.records import load

    try:
        whole = load(record)
    except KolodaError as error:
        raise Refusal("malformed", error) from None
    if after > length_of(whole):
        raise Refusal("refused", "practice.short", count=length_of(whole))
    if whole.players > MOST_SEATS:
        raise Refusal("refused", "practice.crowd", most=MOST_SEATS)
    if seat >= whole.players:
        raise Refusal("refused", "no_seat")
    game = game_after(whole, after)
    if game.turn is None:
        raise Refusal("refused", "practice.over")
    if any(seat in group for group in game.view(None).out):
        raise Refusal("refused", "practice.out")
    return Start(game.name, game.players, game.options, game.record(), seat)


def open_table(who: str, asked: Message, start: Start) -> State:
    """Later deals are ordinary ones, with the same house rules where a table can have them."""
    plain = asked | {"game": start.game, "players": start.players, "options": {}, "start": True}
    state = seating.new_table(who, plain)
    for dropped in ("cards", None):  # a position may have any number of cards
        options = {name: value for name, value in start.options.items() if name != dropped}
        with suppress(Refusal):
            state = seating.new_table(who, plain | {"options": options})
    state.seats.insert(start.seat, state.seats.pop(0))
    dealing.announce(state)
    assert state.deal is not None
    state.deal.start, state.deal.options = start.record, dict(start.options)
    return state
