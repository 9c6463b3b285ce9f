"""Who sits where for the next deal, who hosts, and the house rules."""

from collections.abc import Mapping
from itertools import count
from typing import TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from koloda.engine.rules import Value
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.games.table import table_play
from koloda.table.core import contests, holdups
from koloda.table.core.draft import Draft
from koloda.table.errors import Refusal
from koloda.table.names import told_apart
from koloda.table.protocol import MOST_SEATS
from koloda.table.protocol import requests as sent
from koloda.table.state import Lobby, Seat

T = TypeVar("T")

DEFAULT_LEVEL = "casual"
_MOST_FORMER = 24


def open_table(draft: Draft, who: str, asked: sent.NewTable) -> None:
    seat_person(draft, 0, who, asked.name, asked.portrait)
    setup(draft, asked, 1 + len(asked.bots) if asked.bots else rules(asked.game).default_players)
    for place, bot in enumerate(asked.bots, 1):
        if bot:
            _seat_at(draft, place)
            _seat_bot(draft, place, bot.level, bot.character)
    if asked.start:
        fill_with_bots(draft, _given(asked.level, DEFAULT_LEVEL))


def fill_with_bots(draft: Draft, level: str) -> None:
    for place, seat in enumerate(draft.lobby.seats):
        if seat.player is None:
            _seat_bot(draft, place, level)


def place_for_newcomer(lobby: Lobby) -> int | None:
    """An open seat, else a bot's, else one more if the rules allow it and it is not public."""
    if lobby.origin != "friends" or (lobby.public and not lobby.is_open):
        return None
    kinds = [seat.kind for seat in lobby.seats]
    for kind in ("open", "bot"):
        if kind in kinds:
            return kinds.index(kind)
    return len(kinds) if _fits(lobby.game, len(kinds) + 1, lobby.options) else None


def why_full(lobby: Lobby) -> KolodaError:
    """When there is no place for a newcomer."""
    if lobby.origin != "friends":
        return KolodaError("table.error.full.fixed")
    more = () if lobby.public else range(len(lobby.seats) + 1, MOST_SEATS + 1)
    if larger := next((n for n in more if _fits(lobby.game, n, lobby.options)), None):
        return KolodaError("table.error.full.until_more", seats=len(lobby.seats), larger=larger)
    return KolodaError("table.error.full")


def own_place(lobby: Lobby, who: str, named: int | None = None) -> int:
    """The place that a message names, or else the sender's first."""
    places = lobby.seats_of(who)
    if not places:
        raise Refusal("forbidden", "not_seated")
    if named is not None and named not in places:
        raise Refusal("forbidden", "not_yours")
    return places[0] if named is None else named


def sit(draft: Draft, who: str, message: sent.Sit) -> None:
    place = message.seat
    if place is None or draft.lobby.origin != "friends":
        place = place_for_newcomer(draft.lobby)
        if place is None:
            raise Refusal("refused", why_full(draft.lobby))
    elif _seat_at(draft, place).owner:
        raise Refusal("refused", "taken")
    seat_person(draft, place, who, message.name, message.portrait)
    draft.set_lobby(host=draft.lobby.host or who)


def rename(draft: Draft, who: str, message: sent.Rename) -> None:
    place = own_place(draft.lobby, who, message.seat)
    old = draft.lobby.seats[place]
    portrait = _given(message.portrait, old.portrait)
    _put(draft, place, _apart(draft, replace(old, name=str(message.name), portrait=portrait)))
    if (seat := _in_the_deal(draft, place)) is not None:
        new = draft.lobby.seats[place]
        draft.set_deal_seat(seat, name=new.name, namesake=new.namesake, portrait=portrait)


def tell_names_apart(draft: Draft) -> None:
    """At a table that an earlier release stored, two may be alike."""
    for place, seat in enumerate(draft.lobby.seats):
        if not seat.namesake:
            _put(draft, place, told_apart(seat, draft.lobby.seats[:place]))


def leave(draft: Draft, who: str, message: sent.Leave) -> None:
    if message.seat is not None:
        _vacate(draft, own_place(draft.lobby, who, message.seat))
        return
    if who not in draft.lobby.members:
        raise Refusal("forbidden", "not_seated")
    for place in draft.lobby.seats_of(who):
        _vacate(draft, place)
    if draft.lobby.host == who:
        people = [seat.owner for seat in draft.lobby.seats if seat.owner]
        here = [person for person in people if person in draft.presence.people]
        draft.set_lobby(host=next(iter(here + people), None))


def claim_host(draft: Draft, who: str, message: sent.ClaimHost) -> None:
    own_place(draft.lobby, who)
    if not holdups.may_claim_host(draft.before, who):
        raise Refusal("refused", "host_here")
    draft.set_lobby(host=who)


# The rest are the host's.


def setup(draft: Draft, asked: sent.Setup | sent.NewTable, seats: int | None = None) -> None:
    """Unless asked, the number of players is the nearest to `seats`, or to the present one.

    If the house rules need more than that, as teams may, seats are added.
    """
    lobby, seats = draft.lobby, seats or len(draft.lobby.seats)
    game = rules(_given(asked.game, lobby.game))
    options = dict(lobby.options) if game.name == lobby.game else {}
    try:
        for name, value in asked.options.items():
            option = game.option(name)
            options[option.name] = option.read(value)
    except KolodaError as error:
        raise Refusal("refused", error) from None
    for_children = table_play(game.name).kindness is not None
    gentle = _given(asked.gentle, lobby.gentle and for_children)
    if gentle and not for_children:
        raise Refusal("refused", "gentle")
    nearest = min(game.players, key=lambda players: abs(players - seats))
    enough = (n for n in game.players if n >= nearest and _fits(game.name, n, options))
    players = _given(asked.players, next(enough, nearest))
    _check(game.name, players, options)
    terms = _given(asked.clock, lobby.clock), _given(asked.strict, lobby.strict)
    if contests.is_running(draft.announced) and terms != (lobby.clock, lobby.strict):
        raise Refusal("refused", "contest.terms")
    draft.set_lobby(
        rated=_given(asked.rated, lobby.rated),
        public=_given(asked.public, lobby.public),
        game=game.name,
        options=options,
        seats=_resized(lobby.seats, players),
        clock=_given(asked.clock, lobby.clock),
        strict=_given(asked.strict, lobby.strict),
        pace=str(_given(asked.pace, "slow" if gentle and not lobby.gentle else lobby.pace)),
        hints=_given(asked.hints, lobby.hints),
        gentle=gentle,
    )


def set_seat(draft: Draft, message: sent.Seat) -> None:
    place, level = message.seat, message.bot
    seat = _seat_at(draft, place)
    playing = contests.is_running(draft.announced) and _in_the_deal(draft, place) is not None
    if playing and seat.owner not in (None, draft.lobby.host):
        raise Refusal("refused", "contest.terms")
    if seat.level and level and message.character in (None, seat.number):  # it keeps its score
        draft.set_seat(place, level=str(level))
        return
    _vacate(draft, place)
    if level:
        _seat_bot(draft, place, level, message.character)


def swap_seats(draft: Draft, message: sent.SwapSeats) -> None:
    one, other = _seat_at(draft, message.seat), _seat_at(draft, message.other)
    _put(draft, message.seat, other)
    _put(draft, message.other, one)


def pass_hosting(draft: Draft, message: sent.Host) -> None:
    owner = _seat_at(draft, message.seat).owner
    if owner is None:
        raise Refusal("refused", "not_a_person")
    draft.set_lobby(host=owner)


def _given(value: T | UnsetType, otherwise: T) -> T:
    return otherwise if value is UNSET else value


def _check(game: str, players: int, options: Mapping[str, Value]) -> None:
    try:
        rules(game).check(players, **options)
    except KolodaError as error:
        raise Refusal("refused", error) from None


def _fits(game: str, players: int, options: Mapping[str, Value]) -> bool:
    try:
        _check(game, players, options)
    except Refusal:
        return False
    return players <= MOST_SEATS


def _resized(before: tuple[Seat, ...], players: int) -> tuple[Seat, ...]:
    seats = [*before, *[Seat()] * (players - len(before))]
    for kind in ("open", "bot"):
        for place in reversed(range(len(seats))):
            if len(seats) > players and seats[place].kind == kind:
                del seats[place]
    if len(seats) > players:
        raise Refusal("refused", "too_many_people", count=len(seats))
    return tuple(seats)


def _seat_at(draft: Draft, place: int) -> Seat:
    if place >= len(draft.lobby.seats):
        raise Refusal("refused", "no_seat")
    return draft.lobby.seats[place]


def _in_the_deal(draft: Draft, place: int) -> int | None:
    players, player = draft.deal.players if draft.announced else [], draft.lobby.seats[place].player
    return players.index(player) if player in players else None


def _vacate(draft: Draft, place: int) -> None:
    seat, gone = _in_the_deal(draft, place), draft.lobby.seats[place]
    _put(draft, place, Seat())
    if gone.owner:
        draft.set_lobby(former=(replace(gone, ready=False), *draft.lobby.former)[:_MOST_FORMER])
    if seat is not None and draft.deal.seats[seat].owner:
        bot = {"owner": None, "level": DEFAULT_LEVEL, "left": True, "left_by": gone.owner}
        draft.set_deal_seat(seat, **bot, stand_in=False, forward="off")
        draft.set_progress(seat, waiting=(), passed=None)
        draft.lend_hand(seat, True)


def _put(draft: Draft, place: int, seat: Seat) -> None:
    seats = draft.lobby.seats
    draft.set_lobby(seats=(*seats[:place], seat, *seats[place + 1 :]))


def _new_player(draft: Draft) -> str:
    draft.set_lobby(players_seen=draft.lobby.players_seen + 1)
    return f"p{draft.lobby.players_seen}"


def _apart(draft: Draft, seat: Seat) -> Seat:
    playing = draft.deal.seats if draft.announced and not draft.deal.outcome else ()
    return told_apart(seat, (*draft.lobby.seats, *playing))


def _returning(lobby: Lobby, who: str, name: str) -> Seat | None:
    """On a shared phone the name says who is back. Someone alone may come back under another."""
    own = [seat for seat in lobby.former if seat.owner == who]
    named = [seat for seat in own if seat.name == name]
    return next(iter(named or ([] if lobby.seats_of(who) else own)), None)


def seat_person(draft: Draft, place: int, who: str, name: str, portrait: int | None) -> None:
    used = {seat.number for seat in draft.lobby.seats if seat.owner}
    number = next(number for number in count(place) if number not in used)
    if back := _returning(draft.lobby, who, name):
        draft.set_lobby(former=tuple(seat for seat in draft.lobby.former if seat != back))
        name, portrait = name or back.name, back.portrait if portrait is None else portrait
    player = back.player if back else _new_player(draft)
    seat = Seat(player=player, owner=who, name=str(name), number=number, portrait=portrait)
    seat = replace(seat, member=back.member) if back else seat
    _put(draft, place, Seat())  # a bot that gives way has no claim to the name
    _put(draft, place, _apart(draft, seat))


def _seat_bot(draft: Draft, place: int, level: str, character: int | None = None) -> None:
    """As the character asked for, if no other bot is; or else as the first whose name is free."""
    used = {seat.number for seat in draft.lobby.seats if seat.level}
    wanted = [] if character is None else [character]
    free = [number for number in (*wanted, *range(MOST_SEATS)) if number not in used]
    bot = Seat(player=_new_player(draft), level=str(level))
    bots = [told_apart(replace(bot, number=number), draft.lobby.seats) for number in free[:3]]
    _put(draft, place, bots[0] if character in free else min(bots, key=lambda bot: bot.namesake))
