"""What each recipient is shown. Every card that leaves a table in play leaves through `show`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from koloda.cards import Card
from koloda.games import rules
from koloda.locales import say
from koloda.table import autoplay, coaching, commands, dealing, fair, playing
from koloda.table.draft import Room
from koloda.table.guest import Guest
from koloda.table.names import name_of, names_of
from koloda.table.picks import first_picks
from koloda.table.state import Deal, Score, Seat, State
from koloda.table.waiting import passes_unasked

if TYPE_CHECKING:
    from koloda.engine.events import Event
    from koloda.engine.game import Game, View

Json = dict[str, Any]

_MOST_EVENTS = 120  # more than any one step makes, short of a fast-forward
_RECENT = 40


def show(state: State, game: "Game | None", room: Room, guest: Guest, clock: Json | None) -> Json:
    """A `state` message. It is built up from the guest's view, and notes what has been told."""
    who, deal = guest.who, state.deal
    view = game.view(guest.seat_in(deal)) if deal and game else None
    message = _frame(state, room, guest, view).copy()
    if deal is None or not deal.dealt:
        guest.told = (0, None, 0)
    if deal:
        shown = message["deal"] = message["deal"] | {"clock": clock}
        if game and view:
            shown |= _play(state, deal, guest, view)
            own = [seat for seat in deal.seats_of(who) if seat == view.turn]
            shown["asked"] = [seat for seat in own if autoplay.must_tap(state, game.view(seat))]
        if game and view and deal.outcome:
            shown |= _disclosure(deal, game, view)
    return message


def _frame(state: State, room: Room, guest: Guest, view: "View | None") -> Json:
    """The part of a message that few moves change, so it is kept until something else does."""
    deal, who = state.deal, guest.who
    made_of = (_but_for_the_play(state), room, guest.lang, guest.looking, view and view.out)
    if guest.frame is None or guest.frame[0] != made_of:
        can = commands.allowed(state, room, who)
        guest.frame = (
            made_of,
            {
                "type": "state",
                "you": {"host": who == state.host, "seats": state.seats_of(who), "can": can},
                "table": _table(state, room, guest),
                "deal": deal and _deal(state, deal, room, guest, view),
            },
        )
    return guest.frame[1]


def _but_for_the_play(state: State) -> object:
    table, deal = vars(state) | {"deal": None, "private_changes": 0}, state.deal
    if deal is None:
        return table
    hands = [vars(hand) | {"waiting": None, "passed": None} for hand in deal.hands]
    return table, vars(deal) | {"moves": 0, "turn": None, "hands": hands}


def summary(state: State, who: str, lang: str) -> Json:
    """A line of "My tables"."""
    deal = state.deal if not state.between_deals else None
    last = state.deal if state.between_deals else None
    game = rules(deal.game if deal else state.game)
    seats: Sequence[Seat] = deal.hands if deal else state.seats
    return {
        "id": state.id,
        "game": game.name,
        "title": game.title(lang),
        "status": _status(state, Room()),
        "names": [name for name in names_of(seats, lang) if name],
        "your_turn": deal is not None and deal.turn in deal.seats_of(who),
        "last": last and {"id": last.id, "game": last.game, "seats": last.seats_of(who)},
    }


def _status(state: State, room: Room) -> str:
    if state.deal is None:
        return "lobby"
    if not room.ready:
        return "preparing"
    return "over" if state.deal.outcome else "playing" if state.deal.dealt else "shuffling"


def _table(state: State, room: Room, guest: Guest) -> Json:
    game = rules(state.game)
    score = state.score if state.score.game == state.game else Score(state.game)
    return {
        "id": state.id,
        "status": _status(state, room),
        "game": state.game,
        "options": {option.name: option.default for option in game.options} | state.options,
        "clock": state.clock,
        "strict": state.strict,
        "pace": state.pace,
        "hints": state.hints,
        "gentle": state.gentle,
        "seats": [
            _seat(state, score, room, guest, seat)
            | {
                "ready": seat.ready,
                "team": game.team(place, state.options),
                "wins": score.wins.get(seat.player or "", 0),
                "losses": score.losses.get(seat.player or "", 0),
            }
            for place, seat in enumerate(state.seats)
        ],
        "deals": score.deals,
        "draws": score.draws,
        "cut_offered": dealing.cut_offered(state),
        "onlookers": len(room.present - {seat.owner for seat in state.seats}),
    }


def _seat(state: State, score: Score, room: Room, guest: Guest, seat: Seat) -> Json:
    fool = seat.player is not None and seat.player == score.fool
    return {
        "player": seat.player,
        "kind": seat.kind,
        "name": name_of(seat, guest.lang),
        "level": seat.level,
        "you": seat.owner == guest.who,
        "host": seat.owner is not None and seat.owner == state.host,
        "present": seat.kind == "bot" or seat.owner in room.present,
        "fool": fool,
        "epaulettes": score.epaulettes if fool else 0,
    }


def _deal(state: State, deal: Deal, room: Room, guest: Guest, view: "View | None") -> Json:
    """The deal as it is before there are cards."""
    who, shuffling = guest.who, room.ready and not deal.dealt
    return {
        "id": deal.id,
        "number": deal.number,
        "game": deal.game,
        "seats": [
            _seat(state, state.score, room, guest, hand)
            | {
                "team": rules(deal.game).team(seat, deal.options),
                "left": hand.left,
                "stand_in": hand.stand_in,
                "forward": hand.forward,
                "contributed": bool(hand.contribution),
                "can": playing.allowed(state, room, view, who, seat) if view else [],
            }
            for seat, hand in enumerate(deal.hands)
        ],
        "yours": deal.seats_of(who),
        "asked": [],
        "seat": guest.seat_in(deal),
        "view": None,
        "headline": say("table.shuffling" if shuffling else "table.preparing", guest.lang),
        "events": [],
        "continues": False,
        "absent": [],
        "picks": {},
        "waiting": [],
        "passing": False,
        "commitment": None if deal.start else fair.commitment_to(deal.secret),
        "wants_entropy": shuffling and who in dealing.yet_to_contribute(deal, room),
        "outcome": None,
        "proof": None,
        "record": None,
        **coaching.shown(deal, who),
    }


def _absent(view: "View") -> list[Card]:
    from koloda.engine.interface import absent_cards

    return absent_cards(view)


def _play(state: State, deal: Deal, guest: Guest, view: "View") -> Json:
    lang, names = guest.lang, names_of(deal.hands, guest.lang)
    events, continues = _news(deal, guest, view)
    shown = {
        "view": view.to_dict(),
        "headline": view.headline(lang, names),
        "events": [dict(e.to_dict(), text=e.say(lang, names, view.seat)) for e in events],
        "continues": continues,
    }
    if deal.start:
        shown["absent"] = list(map(str, _absent(view)))
    if guest.packed and not autoplay.all_would_skip(deal, view):
        from koloda.engine.transport import pack_view

        shown["packed"] = pack_view(view)
    if deal.outcome and (seat := deal.outcome["gave_up"]) is not None:
        key = "table.gave_up.you" if seat == view.seat else "table.gave_up"
        shown["headline"] = say(key, lang, name=names[seat])
        shown["view"] = view.to_dict() | {"legal_moves": [], "early_moves": []}
    elif view.seat is not None:
        hand = deal.hands[view.seat]
        shown["picks"] = first_picks(view)
        shown["waiting"] = [{"move": held.move, "on": held.on} for held in hand.waiting]
        shown["passing"] = passes_unasked(state, hand, view)
        if shown["passing"] and view.turn == view.seat:  # so nothing is asked
            shown["headline"] = say("event.pass.you", lang)
    return shown


def _news(deal: Deal, guest: Guest, view: "View") -> tuple[Sequence["Event"], bool]:
    """The events that the guest has yet to see; or, where it cannot follow, the recent past."""
    told, guest.told = guest.told, (deal.number, view.seat, view.move + 1)
    if told and (told[0] != deal.number or told[1] == view.seat):
        since = told[2] if told[0] == deal.number else 0
        follows = deal.given + bool(deal.start) <= since <= view.move + 1  # no jump ahead or back
        near = follows and view.move - since < _MOST_EVENTS
        if near and len(events := view.events(since)) <= _MOST_EVENTS:
            return events, True
    return view.events(max(0, view.move - _RECENT))[-_RECENT:], False


def _disclosure(deal: Deal, game: "Game", view: "View") -> Json:
    """What may be known only once the deal is over."""
    ended = {"outcome": deal.outcome, "record": f"api/records/{deal.id}"}
    if deal.start:  # nobody shuffled, so there is nothing to prove
        return ended
    deck = game.deck or ()
    seeded = {"seed": f"{game.seed:064x}", "cards": len(deck), "deck": deck}
    return ended | {
        "proof": fair.proof_of(deal) | seeded,
        "opening": [event.to_dict() for event in dealing.replay(deal, []).view(view.seat).events()],
    }
