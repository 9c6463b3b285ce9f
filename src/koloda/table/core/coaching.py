"""Help for a learner at the table: hints, take-back and redo, and playing on from a record."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from koloda.bot_moves import up_to
from koloda.engine.rules import Value
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.games.table import table_play
from koloda.table.core import dealing
from koloda.table.core.commands import Fresh
from koloda.table.core.draft import Draft
from koloda.table.core.playing import is_out
from koloda.table.errors import Refusal
from koloda.table.protocol import MOST_SEATS, codec
from koloda.table.protocol.fields import GameName
from koloda.table.protocol.requests import FromDeal, FromRecord, NewPractice, NewTable
from koloda.table.state import Deal, Moves, State, Undone

if TYPE_CHECKING:
    from koloda.engine.game import View


def alone_with_bots(deal: Deal) -> bool:
    return sum(seat.owner is not None for seat in deal.seats) == 1


def hints_allowed(deal: Deal) -> bool:
    return not deal.contest and (deal.hints or alone_with_bots(deal))


def allows_take_backs(deal: Deal, who: str) -> bool:
    alone = bool(deal.seats_of(who)) and alone_with_bots(deal)
    return alone and deal.in_play and not deal.contest and rules(deal.game).skill


def view_for_hint(state: State, who: str) -> "View":
    """What the person who is to move can see, if they may have a hint about it."""
    deal, game = state.deal, state.game
    if deal is None or game is None or not deal.in_play:
        raise Refusal("outdated", "deal")
    if not deal.seats_of(who):
        raise Refusal("forbidden", "no_hand")
    if not hints_allowed(deal):
        raise Refusal("forbidden", "contest" if deal.contest else "no_hints")
    if not game.rules.skill:
        raise Refusal("refused", "hint_chance")
    if game.turn not in deal.seats_of(who):
        raise Refusal("refused", "hint_turn")
    return game.view(game.turn)


def take_back(draft: Draft, who: str, fresh: Fresh) -> None:
    """The deal goes on under a new id with fewer moves, so nothing stored is ever rewritten."""
    deal, seat = draft.deal, _learners_seat(draft.deal, who)
    moves = [(mover, str(move)) for mover, move in draft.game.moves]
    taps = _taps(deal, moves, seat)
    if not taps:
        raise Refusal("refused", "no_take_back")
    draft.made = moves[: taps[-1]]
    draft.cards = dealing.replay(deal, draft.made)
    draft.set_deal(id=fresh.deal_id, began=draft.before.version, take_backs=deal.take_backs + 1)
    undone = Undone(moves[taps[-1] :], up_to(deal.bot_moves, len(moves)))
    draft.set_deal(bot_moves=up_to(deal.bot_moves, len(draft.made)), undone=(*deal.undone, undone))
    draft.set_deal_seat(seat, stand_in=False, forward="off")
    draft.progress = replace(draft.progress, moves=len(draft.made), turn=seat)
    draft.set_progress(seat, waiting=(), passed=None, timeouts=0, moved=len(taps) > 1)


def redo(draft: Draft, who: str) -> None:
    """The moves of the last take-back are made again, with the same replies from the bots."""
    seat = _learners_seat(draft.deal, who)
    if not draft.deal.undone:
        raise Refusal("refused", "no_redo")
    *earlier, last = draft.deal.undone
    for mover, move in last.moves:
        draft.play(mover, move)
    draft.set_deal(undone=tuple(earlier), bot_moves=last.bot_moves)
    draft.set_deal_seat(seat, stand_in=False, forward="off")
    draft.set_progress(seat, waiting=(), passed=None, timeouts=0, moved=True)


def _learners_seat(deal: Deal, who: str) -> int:
    if not allows_take_backs(deal, who):
        raise Refusal("forbidden", "contest" if deal.contest else "take_back")
    return deal.seats_of(who)[0]


def _taps(deal: Deal, moves: Moves, seat: int) -> list[int]:
    """How many moves had been made each time that the table stopped for this seat."""
    game, taps = dealing.replay(deal, moves[: deal.given]), []
    for made, (mover, move) in enumerate(moves[deal.given :], deal.given):
        asked = mover == seat == game.turn and game.legal_moves() != ["pass"]
        if asked and (made == deal.given or not table_play(deal.game).is_midway(game.view(seat))):
            taps.append(made)
        game.play(move, mover)
    return taps


@dataclass(frozen=True)
class Start:
    game: str
    players: int
    options: dict[str, Value]
    record: str  # as far as the point of starting, and with no notes
    seat: int  # the person's


def start_from(record: str, after: int, seat: int) -> Start:
    """This replays the record, so call it off the event loop, with the game's kernels ready."""
    from koloda.engine.interface import game_after, has_unseen_cards, length_of
    from koloda.records import load

    try:
        whole = load(record)
    except KolodaError as error:
        raise Refusal("malformed", error) from None
    if has_unseen_cards(whole):
        raise Refusal("refused", KolodaError("error.unseen.play_on"))
    if after > length_of(whole):
        raise Refusal("refused", "practice.short", count=length_of(whole))
    if whole.players > MOST_SEATS:
        raise Refusal("refused", "practice.crowd", most=MOST_SEATS)
    if seat >= whole.players:
        raise Refusal("refused", "no_seat")
    game = game_after(whole, after)
    if game.turn is None:
        raise Refusal("refused", "practice.over")
    if is_out(game.view(None), seat):
        raise Refusal("refused", "practice.out")
    return Start(game.name, game.players, game.options, game.record(), seat)


def point_of(asked: NewPractice) -> FromDeal | FromRecord:
    if "record" in asked.point:
        return codec.read(asked.point, FromRecord)
    return codec.read(asked.point, FromDeal)


def table_for(asked: NewPractice, start: Start) -> NewTable:
    own = {name: value for name, value in asdict(asked).items() if name != "point"}
    return NewTable(game=GameName(start.game), players=start.players, start=True, **own)


def practise(draft: Draft, start: Start, fresh: Fresh) -> None:
    """Later deals are ordinary ones, with the same house rules where a table can have them."""
    game = rules(start.game)
    for dropped in ("cards", None):  # a position may have any number of cards
        options = {name: value for name, value in start.options.items() if name != dropped}
        with suppress(KolodaError):
            game.check(start.players, **options)
            draft.set_lobby(options=options)
    person, *bots = draft.lobby.seats
    draft.set_lobby(seats=(*bots[: start.seat], person, *bots[start.seat :]))
    dealing.announce(draft, fresh)
    draft.set_deal(start=start.record, options=start.options)
