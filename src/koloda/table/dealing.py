"""From one deal to the next: the shuffle, the result, and the series."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from koloda.errors import KolodaError
from koloda.table import fair
from koloda.table.draft import Draft, Room
from koloda.table.ids import new_id
from koloda.table.messages import Message
from koloda.table.names import names_of
from koloda.table.refusals import Refusal
from koloda.table.seating import DEFAULT_LEVEL, fill_with_bots, own_place
from koloda.table.state import Deal, Hand, Score, State

if TYPE_CHECKING:
    from koloda.engine.game import Game
    from koloda.series import Series


def ask_for_deal(draft: Draft, who: str, message: Message) -> None:
    state = draft.state
    if who not in state.members:
        raise Refusal("forbidden", "not_seated")
    if not state.between_deals:
        raise Refusal("refused", "in_play")
    if who == state.host:
        announce(state)
        draft.cards = None
    else:
        for place in state.seats_of(who):
            state.seats[place].ready = True


def announce(state: State) -> None:
    """Settle who plays what, and draw the secret. The cards wait for the contributions."""
    levels = [seat.level for seat in state.seats if seat.level]
    fill_with_bots(state, levels[-1] if levels else DEFAULT_LEVEL)
    for seat in state.seats:
        seat.ready = False
    if state.score.game != state.game:
        state.score = Score(state.game)
    state.score.cut_offered = False
    state.deal = Deal(
        id=new_id(),
        number=state.deal.number + 1 if state.deal else 1,
        game=state.game,
        options=dict(state.options),
        hands=[Hand(**vars(seat)) for seat in state.seats],
        secret=fair.new_secret(),
        hints=state.hints,
        gentle=state.gentle,
    )


def yet_to_contribute(deal: Deal, room: Room) -> set[str]:
    if deal.start:
        return set()
    players = {hand.owner for hand in deal.hands if hand.owner in room.present}
    return {who for who in players if who} - {h.owner for h in deal.hands if h.contribution}


def contribute(draft: Draft, who: str, message: Message) -> None:
    deal = draft.state.deal
    if not deal or deal.dealt or message["commitment"] != fair.commitment_to(deal.secret):
        raise Refusal("outdated", "shuffled")
    if not deal.seats_of(who):
        raise Refusal("forbidden", "not_seated")
    if who not in yet_to_contribute(deal, draft.room):
        raise Refusal("outdated", "contributed")
    deal.hands[deal.seats_of(who)[0]].contribution = message["value"]


def deal_cards(draft: Draft) -> None:
    deal = draft.deal
    if deal.start:
        draft.cards = game = replay(deal, [])
        draft.made = [(seat, str(move)) for seat, move in game.moves]
        deal.moves = deal.given = len(draft.made)
    else:
        series = _series(draft.state.score, deal)
        draft.cards = game = series.deal(fair.seed_of(deal))
        _keep(series, draft.state)
    deal.dealer, deal.options, deal.turn = game.dealer, game.options, game.turn


def replay(deal: Deal, moves: Iterable[tuple[int, str]]) -> "Game":
    from koloda.records import load
    from koloda.start import new

    if deal.start:
        game = load(deal.start)
    else:
        seed, players = fair.seed_of(deal), len(deal.hands)
        game = new(deal.game, players, seed=seed, deck=None, dealer=deal.dealer, **deal.options)
    for seat, move in islice(moves, deal.given, None):
        game.play(move, seat)
    return game


def finish(draft: Draft, gave_up: int | None = None) -> None:
    deal, game = draft.deal, draft.game
    # A practice deal may have any cards at all, and is left out of the score.
    series = _series(draft.state.score, replace(deal, options={}) if deal.start else deal)
    if gave_up is None:
        series.score(game)
    result = game.result if gave_up is None else series.concede(game, gave_up)
    assert result is not None
    if not deal.start:
        _keep(series, draft.state)
    deal.outcome, deal.turn = result.to_dict() | {"gave_up": gave_up}, None
    for hand in deal.hands:
        hand.waiting, hand.passed, hand.stand_in, hand.forward = [], None, False, "off"
    game.notes = {"names": names_of(deal.hands, "en")}
    game.notes |= {"practice_after": deal.given} if deal.start else {fair.NOTE: fair.proof_of(deal)}
    if deal.take_backs:
        game.notes["take_backs"] = deal.take_backs
    if gave_up is not None:
        game.notes["gave_up"] = gave_up
    draft.record = game.record()


def may_cut(state: State, place: int) -> bool:
    """The cut is offered to those who played the last deal, while the fool is still here."""
    score, player = state.score, state.seats[place].player
    return (
        cut_offered(state)
        and state.deal is not None
        and player != score.fool
        and player in [hand.player for hand in state.deal.hands]
    )


def cut_offered(state: State) -> bool:
    score = state.score
    seated = [seat.player for seat in state.seats]
    return score.cut_offered and score.game == state.game and score.fool in seated


def cut(draft: Draft, who: str, message: Message) -> None:
    state = draft.state
    named = own_place(state, who, message)
    places = state.seats_of(who) if message.get("seat") is None else [named]
    cutters = [state.seats[place].player for place in places if may_cut(state, place)]
    if not cutters:
        raise Refusal("refused", KolodaError("error.series.no_cut"))
    series = _series(state.score, draft.deal)
    series.cut([hand.player for hand in draft.deal.hands].index(cutters[0]))
    _keep(series, state)


def _series(score: Score, deal: Deal) -> "Series":
    """The score, laid out by this deal's seats. If its dealer has gone, the seed draws the lot."""
    from koloda.series import Series

    players = [hand.player or "" for hand in deal.hands]
    saved = {
        "game": deal.game,
        "players": len(players),
        "options": deal.options,
        "seed": hex(fair.seed_of(deal)),
        "dealer": players.index(score.dealer) if score.dealer in players else None,
        "wins": [score.wins.get(player, 0) for player in players],
        "losses": [score.losses.get(player, 0) for player in players],
        "draws": score.draws,
        "deals": score.deals,
        "epaulettes": 0,
        "cut_offered": score.cut_offered,
        "drawn": score.drawn,
    }
    if score.fool in players:
        saved |= {"fool": players.index(score.fool), "epaulettes": score.epaulettes}
    return Series.from_dict(saved)


def _keep(series: "Series", state: State) -> None:
    assert state.deal is not None
    players = [hand.player or "" for hand in state.deal.hands]
    state.score = Score(
        game=state.deal.game,
        wins=dict(zip(players, series.wins, strict=True)),
        losses=dict(zip(players, series.losses, strict=True)),
        deals=series.deals,
        draws=series.draws,
        dealer=players[series.dealer],
        fool=None if series.fool is None else players[series.fool],
        epaulettes=series.epaulettes,
        cut_offered=series.cut_offered,
        drawn=series.to_dict()["drawn"],
    )
