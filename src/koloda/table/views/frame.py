"""The part of a state message that an ordinary move leaves as it is, and a line of "My tables"."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from koloda.games import rules
from koloda.locales import say
from koloda.score import Score
from koloda.table import fair, ids
from koloda.table.core import coaching, dealing, playing, requests, runs, seating
from koloda.table.errors import Refusal
from koloda.table.names import name_of, names_of
from koloda.table.protocol import answers, documents
from koloda.table.state import Deal, DealSeat, Seat, State
from koloda.table.views.history import shown_proof

if TYPE_CHECKING:
    from koloda.engine.game import View


def frame(
    state: State, who: str, lang: str, seat: int | None, view: "View | None"
) -> answers.State:
    lobby, can = state.lobby, requests.allowed(state, who)
    places = lobby.seats_of(who)
    full = None if places or "sit" in can else Refusal("refused", seating.why_full(lobby)).say(lang)
    you = answers.You(who == lobby.host, places, can, full)
    deal = _deal(state, state.deal, who, lang, seat, view) if state.deal else None
    return answers.State(state.public_version, you, _table(state, who, lang), deal)


def listed(state: State, updated: int, who: str, lang: str) -> documents.Listed:
    deal, last = (None, state.deal) if state.between_deals else (state.deal, None)
    game = rules(deal.game if deal else state.lobby.game)
    seats: Sequence[Seat] = deal.seats if deal else state.lobby.seats
    return {
        "id": state.id,
        "game": game.name,
        "title": game.title(lang),
        "status": _status(state),
        "names": [name for name in names_of(seats, lang) if name],
        "your_turn": deal is not None and state.progress.turn in deal.seats_of(who),
        "has_seat": bool(state.lobby.seats_of(who)),
        "has_hand": bool(deal and deal.seats_of(who)),
        "contest": bool(deal and deal.contest),
        "last": {"id": last.id, "game": last.game, "seats": last.seats_of(who)} if last else None,
        "updated": updated,
    }


def _status(state: State) -> answers.Status:
    if state.deal is None:
        return "lobby"
    if not state.ready:
        return "preparing"
    return "over" if state.deal.outcome else "playing" if state.deal.dealt else "shuffling"


def _table(state: State, who: str, lang: str) -> answers.Table:
    lobby, game, score = state.lobby, rules(state.lobby.game), state.next_score
    return answers.Table(
        id=state.id,
        status=_status(state),
        game=lobby.game,
        options={option.name: option.default for option in game.options} | lobby.options,
        clock=lobby.clock,
        strict=lobby.strict,
        pace=lobby.pace,
        hints=lobby.hints,
        gentle=lobby.gentle,
        rated=lobby.rated,
        public=lobby.public,
        origin=lobby.origin,
        seats=[
            answers.TableSeat(
                **_player(state, score, seat, who, lang),
                team=game.team(place, lobby.options),
                ready=seat.ready,
                wins=score.wins.get(seat.player or "", 0),
                losses=score.losses.get(seat.player or "", 0),
            )
            for place, seat in enumerate(lobby.seats)
        ],
        deals=score.deals,
        draws=score.draws,
        cut_offered=dealing.cut_offered(state),
        onlookers=len(state.presence.people - {seat.owner for seat in lobby.seats}),
        held_up=_held_up(state, who, lang),
        suggestion=_suggestion(state, who, lang),
    )


def _suggestion(state: State, who: str, lang: str) -> answers.Suggestion | None:
    advice = runs.advice(state, who)
    return advice and answers.Suggestion(advice.level, advice.seats, advice.why.say(lang))


def awaited(state: State) -> Seat | None:
    """For whom the table has long been waiting, unless it is a host with no seat."""
    if (wait := state.held_up) and state.deal and wait.seat is not None:
        return state.deal.seats[wait.seat]
    return next((seat for seat in state.lobby.seats if wait and seat.owner == wait.who), None)


def _held_up(state: State, who: str, lang: str) -> answers.HeldUp | None:
    wait, seat = state.held_up, awaited(state)
    if wait is None:
        return None
    key = "table.held_up" + (".deal" if wait.seat is None else "")
    key += ".you" if wait.who == who else "" if seat else ".host"
    text = say(key, lang, name=name_of(seat, lang) if seat else "")
    return answers.HeldUp(seat.player if seat else None, wait.seat, wait.who == who, text)


def _player(state: State, score: Score, seat: Seat, who: str, lang: str) -> dict[str, Any]:
    fool = seat.player is not None and seat.player == score.fool
    is_bot = seat.kind == "bot" and not (isinstance(seat, DealSeat) and seat.left)
    return {
        "player": seat.player,
        "person": seat.owner and ids.public_id(seat.owner),
        "kind": seat.kind,
        "name": name_of(seat, lang),
        "level": seat.level,
        "character": seat.number if is_bot else None,
        "portrait": seat.portrait,
        "you": seat.owner == who,
        "host": seat.owner is not None and seat.owner == state.lobby.host,
        "present": seat.kind == "bot" or seat.owner in state.presence.people,
        "fool": fool,
        "epaulettes": score.epaulettes if fool else 0,
    }


def _deal(
    state: State, deal: Deal, who: str, lang: str, seen: int | None, view: "View | None"
) -> answers.Deal:
    shuffling = state.ready and not deal.dealt
    late = dealing.yet_to_arrive(state.lobby, deal, state.presence)
    doing = "preparing" if not shuffling else "awaiting" if late else "shuffling"
    shown = answers.Deal(
        id=deal.id,
        number=deal.number,
        game=deal.game,
        seats=[
            answers.DealSeat(
                **_player(state, state.score, seat, who, lang),
                team=rules(deal.game).team(place, deal.options),
                left=seat.left,
                stand_in=seat.stand_in,
                stand_in_for=seat.stand_in_for if seat.stand_in else None,
                forward=seat.forward,
                contributed=bool(seat.contribution),
                can=playing.allowed(state, view, who, place) if view else [],
            )
            for place, seat in enumerate(deal.seats)
        ],
        yours=deal.seats_of(who),
        seat=seen,
        hints=coaching.hints_allowed(deal),
        can_redo=bool(deal.undone) and coaching.allows_take_backs(deal, who),
        practice=deal.start is not None,
        gentle=deal.gentle,
        rated=deal.rated,
        contest=deal.contest,
        bot_moves=deal.bot_moves,
        cut_by=deal.cut_by,
        commitment=None if deal.start else fair.commitment_to(deal.secret),
        wants_entropy=shuffling and who in dealing.yet_to_contribute(deal, state.presence),
        headline=say(f"table.{doing}", lang),
    )
    if shuffling and state.lobby.origin == "round":
        away = [s for s in deal.seats if s.owner and s.owner not in state.presence.people]
        if away:
            shown.headline = say("tournament.awaited", lang, names=names_of(away, lang))
    if view and deal.start:
        from koloda.engine.interface import absent_cards

        shown.absent = [*map(str, absent_cards(view))]
    if view and deal.outcome:  # the rest may be known only once the deal is over
        shown.outcome, shown.record = deal.outcome, f"api/records/{deal.id}"
        if not deal.start:  # or else nobody shuffled, and there is nothing to prove
            dealt = dealing.replay(deal, [])
            deck = [*map(str, dealt.deck or ())]
            shown.proof = shown_proof(
                fair.proof_of(deal), dealt.seed, deck, deal.game, deal.options
            )
            opening: list[Any] = [event.to_dict() for event in dealt.view(seen).events()]
            shown.opening = opening
    return shown
