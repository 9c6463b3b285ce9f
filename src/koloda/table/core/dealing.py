"""From one deal to the next: the shuffle, the result, and the cut."""

import dataclasses
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from koloda import bot_moves
from koloda.bots import LEVELS
from koloda.errors import KolodaError
from koloda.score import Score, conceded
from koloda.table import fair
from koloda.table.core import contests, runs
from koloda.table.core.commands import Fresh, Saved
from koloda.table.core.draft import Draft
from koloda.table.core.seating import (
    DEFAULT_LEVEL,
    fill_with_bots,
    leave,
    own_place,
    tell_names_apart,
)
from koloda.table.errors import Refusal
from koloda.table.names import names_of
from koloda.table.protocol import requests as sent
from koloda.table.protocol.fields import Id
from koloda.table.state import Deal, DealSeat, Lobby, Outcome, Presence, SeatProgress, State

if TYPE_CHECKING:
    from koloda.engine.game import Game


def ask_for_deal(draft: Draft, who: str, fresh: Fresh) -> None:
    if who not in draft.lobby.members:
        raise Refusal("forbidden", "not_seated")
    if not draft.before.between_deals:
        raise Refusal("refused", "in_play")
    if not deals_again(draft.lobby):
        raise Refusal("refused", "no_rematch")
    for place in draft.lobby.seats_of(who):
        draft.set_seat(place, ready=True)
    agreed = draft.lobby.origin == "quick" and all(seat.ready for seat in draft.lobby.seats)
    if who == draft.lobby.host or agreed:
        announce(draft, fresh)


def deals_again(lobby: Lobby) -> bool:
    """Strangers do once all of them have asked, and a tournament's table never does."""
    whole = all(seat.owner for seat in lobby.seats)
    return lobby.origin == "friends" or (lobby.origin == "quick" and whole)


def note_setup(draft: Draft) -> None:
    """A deal that no person has moved in can give way to one with the changed set-up."""
    deal, before = draft.announced, draft.before
    if deal is None or deal.outcome or before.deal is None or deal.number != before.deal.number:
        return
    if deal.contest:
        return
    if deal.replaceable:
        made = draft.made
    elif draft.lobby is not before.lobby and _setup(draft.lobby) != _setup(before.lobby):
        made = (
            [(seat, move) for seat, move in draft.game.moves[deal.given :]] if draft.cards else []
        )
    else:
        return
    people = [at for at, seat in enumerate(deal.seats) if seat.owner or seat.left]
    if (
        unmoved := all(at not in people or move == "pass" for at, move in made)
    ) != deal.replaceable:
        draft.set_deal(replaceable=unmoved)


def _setup(lobby: Lobby) -> object:
    seats = [(seat.player, seat.level, seat.number) for seat in lobby.seats]
    return lobby.game, lobby.options, seats, lobby.hints, lobby.gentle


def may_restart(state: State, who: str) -> bool:
    deal = state.deal
    return who == state.lobby.host and deal is not None and deal.replaceable and not deal.outcome


def restart(draft: Draft, who: str, message: sent.Restart, fresh: Fresh) -> None:
    if draft.announced is None or draft.deal.number != message.deal:
        raise Refusal("outdated", "deal")
    if not may_restart(draft.before, who):
        raise Refusal("forbidden", "restart")
    announce(draft, fresh)


def announce(draft: Draft, fresh: Fresh) -> None:
    """Settle who plays what, and take the secret. The cards wait for the contributions."""
    levels = [seat.level for seat in draft.lobby.seats if seat.level]
    fill_with_bots(draft, levels[-1] if levels else DEFAULT_LEVEL)
    draft.set_lobby(seats=tuple(replace(seat, ready=False) for seat in draft.lobby.seats))
    tell_names_apart(draft)
    _take_up_the_score(draft)
    rated = contests.is_rated(draft.lobby) and not contests.a_guest_is_away(draft)
    contest = rated or draft.lobby.origin != "friends"
    if contest and len({seat.owner for seat in draft.lobby.seats} - {None}) > 1:
        least = contests.SHORTEST_CLOCK if draft.lobby.origin == "friends" else 0
        draft.set_lobby(clock=max(draft.lobby.clock or contests.CLOCK, least))
    lobby = draft.lobby
    draft.cards = None
    draft.announced = Deal(
        id=fresh.deal_id,
        number=draft.deal.number + 1 if draft.announced else 1,
        game=lobby.game,
        options=lobby.options,
        seats=tuple(DealSeat(**asdict(seat)) for seat in lobby.seats),
        secret=fresh.secret,
        date=fresh.date,
        began=draft.before.version,
        hints=lobby.hints,
        gentle=lobby.gentle,
        rated=rated,
        contest=contest,
        run=runs.carried(draft.announced, lobby),
    )
    seats = (SeatProgress(),) * len(lobby.seats)
    draft.progress = replace(draft.progress, moves=0, turn=None, seats=seats)


def _take_up_the_score(draft: Draft) -> None:
    """Each game keeps its own, for as long as the table remembers the people in it."""
    lobby = draft.lobby
    known = [seat.player for seat in (*lobby.seats, *lobby.former)]
    scores = {lobby.game: Score(lobby.game)} | lobby.other_scores | {draft.score.game: draft.score}
    scores = {game: score.only(known) for game, score in scores.items()}
    draft.score = scores.pop(lobby.game)
    draft.set_lobby(other_scores={game: score for game, score in scores.items() if score.deals})


def needs(deal: Deal) -> tuple[str, str]:
    """What must be compiled. Once the cards are out, play never waits for a bot."""
    if deal.dealt:
        return deal.game, LEVELS[0]
    levels = [seat.level for seat in deal.seats if seat.level and seat.level in LEVELS]
    return deal.game, max(levels, key=LEVELS.index, default=LEVELS[0])


def is_ready(draft: Draft) -> bool:
    deal = draft.announced
    return deal is None or (
        draft.cards is not None if deal.dealt else needs(deal) in draft.compiled
    )


def yet_to_contribute(deal: Deal, presence: Presence) -> set[str]:
    if deal.start:
        return set()
    # Those who were matched are all on their way.
    here = {s.owner for s in deal.seats if s.owner and (deal.contest or s.owner in presence.people)}
    return here - {seat.owner for seat in deal.seats if seat.contribution}


def yet_to_arrive(lobby: Lobby, deal: Deal, presence: Presence) -> set[str]:
    """A quick game is dealt only to people who have come, so that nobody loses one unawares."""
    if lobby.origin != "quick" or deal.dealt:
        return set()
    return {s.owner for s in deal.seats if s.owner and not s.contribution} - presence.people


def call_off(draft: Draft) -> None:
    for who in sorted(yet_to_arrive(draft.lobby, draft.deal, draft.presence)):
        leave(draft, who, sent.Leave(Id("-")))


def contribute(draft: Draft, who: str, message: sent.Entropy) -> None:
    deal = draft.announced
    if not deal or deal.dealt or message.commitment != fair.commitment_to(deal.secret):
        raise Refusal("outdated", "shuffled")
    if not deal.seats_of(who):
        raise Refusal("forbidden", "not_seated")
    if who not in yet_to_contribute(deal, draft.presence):
        raise Refusal("outdated", "contributed")
    draft.set_deal_seat(deal.seats_of(who)[0], contribution=message.value)


def deal_cards(draft: Draft) -> None:
    deal = draft.deal
    if deal.start:
        game = replay(deal, [])
        draft.made = [(seat, str(move)) for seat, move in game.moves]
    else:
        draft.score, game = draft.score.deal(deal.players, deal.options, fair.seed_of(deal))
    draft.cards = game
    draft.set_deal(dealer=game.dealer, options=game.options, given=len(draft.made))
    draft.progress = replace(draft.progress, moves=len(draft.made), turn=game.turn)


def replay(deal: Deal, moves: Iterable[tuple[int, str]]) -> "Game":
    from koloda.records import load
    from koloda.start import new

    if deal.start:
        game = load(deal.start)
    else:
        seed, players = fair.seed_of(deal), len(deal.seats)
        game = new(deal.game, players, seed=seed, deck=None, dealer=deal.dealer, **deal.options)
    for seat, move in islice(moves, deal.given, None):
        game.play(move, seat)
    return game


def restore(draft: Draft, saved: Saved) -> None:
    """Take up what is stored. The cards stay unloaded until their game is compiled."""
    known, state, deal = draft.announced, saved.state, saved.state.deal
    if deal and known and known.id == deal.id and draft.cards:
        for seat, move in saved.moves:
            draft.own_game().play(move, seat)
    elif deal and deal.dealt and needs(deal) in draft.compiled:
        draft.cards = replay(deal, saved.moves)
    else:
        draft.cards = None
    draft.lobby, draft.score, draft.announced = state.lobby, state.score, deal
    draft.progress = state.progress


def seats_out(draft: Draft) -> set[int]:
    return {seat for group in draft.game.view(None).out for seat in group}


def finish_if_over(draft: Draft) -> None:
    deal = draft.announced
    if deal and not deal.dealt and draft.lobby.origin == "quick" and contests.walked_out(deal):
        draft.announced = None  # nobody has seen a card, so nobody has lost
    if deal is None or deal.outcome or draft.cards is None:
        return
    if draft.cards.turn is None:
        finish(draft)
    elif deal.contest and (gone := contests.walked_out(deal)) and (gone := gone - seats_out(draft)):
        finish(draft, gave_up=min(gone))


def finish(draft: Draft, gave_up: int | None = None, scored: bool = True) -> None:
    game = draft.own_game()
    result = game.result if gave_up is None else conceded(game, gave_up)
    assert result is not None
    if scored and not draft.deal.start:  # a practice deal is left out of the score
        draft.score = draft.score.count(game, result, draft.deal.players)
    for seat in range(game.players):
        draft.set_deal_seat(seat, stand_in=False, forward="off")
        draft.set_progress(seat, waiting=(), passed=None)
    draft.set_deal(outcome=Outcome(**dataclasses.asdict(result), gave_up=gave_up), scored=scored)
    draft.set_deal(run=runs.after(draft.deal))
    draft.progress, deal = replace(draft.progress, turn=None), draft.deal
    game.notes = {"names": names_of(deal.seats, "en")}
    game.notes["bots"] = ["" if seat.left else seat.level or "" for seat in deal.seats]
    game.notes |= {"date": deal.date} if deal.date else {}
    game.notes |= {"practice_after": deal.given} if deal.start else {fair.NOTE: fair.proof_of(deal)}
    if deal.take_backs:
        game.notes["take_backs"] = deal.take_backs
    if stretches := bot_moves.up_to(deal.bot_moves, draft.progress.moves):
        game.notes[bot_moves.NOTE] = [*map(list, stretches)]
    if gave_up is not None:
        game.notes["gave_up"] = gave_up
    draft.record = game.record()


def cut_offered(state: State) -> bool:
    score, seated = state.score, [seat.player for seat in state.lobby.seats]
    return score.cut_offered and score.game == state.lobby.game and score.fool in seated


def may_cut(state: State, place: int) -> bool:
    """The cut is offered to those who played the last deal, while the fool is still here."""
    player, played = state.lobby.seats[place].player, state.deal.players if state.deal else []
    return cut_offered(state) and player != state.score.fool and player in played


def cut(draft: Draft, who: str, message: sent.Cut) -> None:
    named = own_place(draft.lobby, who, message.seat)
    places = draft.lobby.seats_of(who) if message.seat is None else [named]
    cutters = [draft.lobby.seats[place].player for place in places if may_cut(draft.before, place)]
    if not cutters:
        raise Refusal("refused", KolodaError("error.series.no_cut"))
    draft.score = draft.score.cut(cutters[0] or "")
    draft.set_deal(cut_by=cutters[0])
