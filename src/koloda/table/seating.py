"""Who sits where for the next deal, who hosts, and the house rules."""

from collections.abc import Mapping
from itertools import count

from koloda.engine.rules import Value
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.table.draft import Draft
from koloda.table.ids import new_id
from koloda.table.messages import MOST_SEATS, Message
from koloda.table.refusals import Refusal
from koloda.table.state import Score, Seat, State

DEFAULT_LEVEL = "casual"
GENTLE_GAME = "nine"


def new_table(who: str, asked: Message) -> State:
    game = rules(asked["game"])
    state = State(id=new_id(), game=game.name, host=who, score=Score(game.name))
    state.seats = [_person(state, who, asked.get("name", ""), 0)]
    setup(Draft(state), who, {"players": game.default_players} | asked)
    if asked.get("start"):
        fill_with_bots(state, asked.get("level", DEFAULT_LEVEL))
    return state


def fill_with_bots(state: State, level: str) -> None:
    for place, seat in enumerate(state.seats):
        if seat.player is None:
            state.seats[place] = _bot(state, level)


def place_for_newcomer(state: State) -> int | None:
    """An open seat, else a bot's, else one more if the rules allow it."""
    kinds = [seat.kind for seat in state.seats]
    for kind in ("open", "bot"):
        if kind in kinds:
            return kinds.index(kind)
    try:
        _check(state.game, len(kinds) + 1, state.options)
    except Refusal:
        return None
    return len(kinds) if len(kinds) < MOST_SEATS else None


def own_place(state: State, who: str, message: Message) -> int:
    """The place that a message names, or else the sender's first."""
    places = state.seats_of(who)
    if not places:
        raise Refusal("forbidden", "not_seated")
    place: int | None = message.get("seat")
    if place is not None and place not in places:
        raise Refusal("forbidden", "not_yours")
    return places[0] if place is None else place


def sit(draft: Draft, who: str, message: Message) -> None:
    state, place = draft.state, message.get("seat")
    if place is None:
        place = place_for_newcomer(state)
        if place is None:
            raise Refusal("refused", "full")
    elif _seat_at(state, place).owner:
        raise Refusal("refused", "taken")
    state.seats[place : place + 1] = [_person(state, who, message.get("name", ""), place)]
    state.host = state.host or who


def rename(draft: Draft, who: str, message: Message) -> None:
    state = draft.state
    player = state.seats[own_place(state, who, message)].player
    for seat in (*state.seats, *(state.deal.hands if state.deal else ())):
        if seat.player == player:
            seat.name = message["name"]


def leave(draft: Draft, who: str, message: Message) -> None:
    state = draft.state
    if message.get("seat") is not None:
        _vacate(state, own_place(state, who, message))
        return
    if who not in state.members:
        raise Refusal("forbidden", "not_seated")
    for place in state.seats_of(who):
        _vacate(state, place)
    if state.host == who:
        people = [seat.owner for seat in state.seats if seat.owner]
        here = [person for person in people if person in draft.room.present]
        state.host = next(iter(here + people), None)


def claim_host(draft: Draft, who: str, message: Message) -> None:
    own_place(draft.state, who, message)
    if not draft.room.host_gone:
        raise Refusal("refused", "host_here")
    draft.state.host = who


# The rest are the host's.


def setup(draft: Draft, who: str, message: Message) -> None:
    state = draft.state
    game = rules(message.get("game", state.game))
    options = state.options if game.name == state.game else {}
    try:
        for name, value in message.get("options", {}).items():
            option = game.option(name)
            options[option.name] = option.read(value)
    except KolodaError as error:
        raise Refusal("refused", error) from None
    gentle = message.get("gentle", state.gentle and game.name == GENTLE_GAME)
    if gentle and game.name != GENTLE_GAME:
        raise Refusal("refused", "gentle")
    nearest = min(game.players, key=lambda players: abs(players - len(state.seats)))
    players = message.get("players", nearest)
    _check(game.name, players, options)
    _resize(state, players)
    state.game, state.options = game.name, options
    state.clock = message.get("clock", state.clock)
    state.strict = message.get("strict", state.strict)
    state.pace = message.get("pace", "slow" if gentle and not state.gentle else state.pace)
    state.hints, state.gentle = message.get("hints", state.hints), gentle


def set_seat(draft: Draft, who: str, message: Message) -> None:
    state, place, level = draft.state, message["seat"], message["bot"]
    seat = _seat_at(state, place)
    if seat.level and level:  # the same bot, with its score
        seat.level = level
        return
    _vacate(state, place)
    if level:
        state.seats[place] = _bot(state, level)


def swap_seats(draft: Draft, who: str, message: Message) -> None:
    state, one, other = draft.state, message["seat"], message["other"]
    state.seats[one], state.seats[other] = _seat_at(state, other), _seat_at(state, one)


def pass_hosting(draft: Draft, who: str, message: Message) -> None:
    owner = _seat_at(draft.state, message["seat"]).owner
    if owner is None:
        raise Refusal("refused", "not_a_person")
    draft.state.host = owner


def _check(game: str, players: int, options: Mapping[str, Value]) -> None:
    try:
        rules(game).check(players, **options)
    except KolodaError as error:
        raise Refusal("refused", error) from None


def _resize(state: State, players: int) -> None:
    seats = state.seats
    seats += [Seat() for _ in range(players - len(seats))]
    for kind in ("open", "bot"):
        for place in reversed(range(len(seats))):
            if len(seats) > players and seats[place].kind == kind:
                del seats[place]
    if len(seats) > players:
        raise Refusal("refused", "too_many_people", count=len(seats))


def _seat_at(state: State, place: int) -> Seat:
    if place >= len(state.seats):
        raise Refusal("refused", "no_seat")
    return state.seats[place]


def _vacate(state: State, place: int) -> None:
    player = state.seats[place].player
    state.seats[place] = Seat()
    for hand in state.deal.hands if state.deal else ():
        if hand.owner and hand.player == player:
            hand.owner, hand.level, hand.left = None, DEFAULT_LEVEL, True
            hand.stand_in, hand.forward, hand.waiting, hand.passed = False, "off", [], None


def _new_player(state: State) -> str:
    state.players_seen += 1
    return f"p{state.players_seen}"


def _person(state: State, who: str, name: str, place: int) -> Seat:
    used = {seat.number for seat in state.seats if seat.owner}
    number = next(number for number in count(place) if number not in used)
    return Seat(player=_new_player(state), owner=who, name=name, number=number)


def _bot(state: State, level: str) -> Seat:
    used = {seat.number for seat in state.seats if seat.level}
    number = next(number for number in count() if number not in used)
    return Seat(player=_new_player(state), level=level, number=number)
