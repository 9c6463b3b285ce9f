"""One reader of a table: what it looks at, what it has been told, and its next message."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace

from koloda import bot_moves
from koloda.locales import say
from koloda.table.core import autoplay, coaching
from koloda.table.core.waiting import PASS, passes_unasked
from koloda.table.errors import Refusal
from koloda.table.names import names_of
from koloda.table.protocol import answers
from koloda.table.state import Deal, State
from koloda.table.views.frame import frame
from koloda.table.views.notices import Moment, notices
from koloda.table.views.picks import first_picks

if TYPE_CHECKING:
    from koloda.engine.events import Event
    from koloda.engine.game import View

_MOST_EVENTS = 120  # more than any one step makes, short of a fast-forward
_RECENT = 40


class Reader:
    def __init__(self, who: str, lang: str = "en", packed: bool = False, diffs: bool = False):
        self.who = who  # its player's key
        self.lang, self._packed, self._diffs = lang, packed, diffs and not packed
        self._looking: tuple[int, int | None] = (0, None)  # the deal's number, and a seat
        self._told: tuple[Deal | None, int | None, int] | None = None  # with the seat and next move
        self._made_of: object = None  # what the frame was made of, with who was out
        self._out: object = None
        self._noticed: Moment | None = None

    def seat_in(self, deal: Deal | None) -> int | None:
        """The one hand that it is shown. A shared phone shows none until asked."""
        own, (number, seat) = deal.seats_of(self.who) if deal else [], self._looking
        if deal and deal.number == number and seat in (*own, None):
            return seat
        return own[0] if len(own) == 1 else None

    def look(self, deal: Deal | None, seat: int | None) -> None:
        if not deal or seat not in (None, *deal.seats_of(self.who)):
            raise Refusal("forbidden", "not_yours")
        self._looking, self._told, self._made_of = (deal.number, seat), None, None

    def read_in(self, lang: str) -> None:
        self.lang, self._told, self._made_of = lang, None, None

    def show(self, state: State, now: float) -> answers.State | answers.Diff:
        """It is built up from the reader's view, and notes what has been told."""
        deal, game = state.deal, state.game
        made_of = (state.lobby, state.score, deal, state.presence, state.ready, state.held_up)
        news: Sequence[answers.Notice] = ()
        if not (same := made_of == self._made_of):
            self._seat, before = self.seat_in(deal), self._noticed
            self._noticed = Moment(state.lobby, deal, state.presence.people)
            news = notices(before, self._noticed, self.who, self.lang) if before else ()
        view = game.view(self._seat) if game else None
        self._made_of, out = made_of, view and view.out
        if not (same := same and out == self._out):
            self._frame, self._out = frame(state, self.who, self.lang, self._seat, view), out
            self._names = names_of(deal.seats, self.lang) if deal else []
            self._takes_back = deal is not None and coaching.allows_take_backs(deal, self.who)
        shown = self._frame.deal
        if deal and shown and view:
            seen = _seen(deal, view, whole=not (self._diffs and same))
            play = self._play(state, deal, view, seen, now)
            if self._diffs and same:
                known = [[*map(str, cards)] for cards in view.known] if shown.hints else None
                return answers.Diff(state.public_version, play, seen, known)
            shown = replace(shown, **asdict(play), view=seen)
            if self._packed and not autoplay.all_would_skip(deal, view):
                from koloda.engine.transport import pack_view

                shown.packed = pack_view(view)
        elif deal is None or not deal.dealt:
            self._told = (None, None, 0)
        return answers.State(state.public_version, self._frame.you, self._frame.table, shown, news)

    def _play(
        self, state: State, deal: Deal, view: "View", seen: answers.Position, now: float
    ) -> answers.Play:
        lang, names, seat, turn = self.lang, self._names, view.seat, view.turn
        events, continues = self._news(deal, view)
        told: list[Any] = [event.to_dict() for event in events]
        for event, line in zip(events, told, strict=True):
            line["text"] = bot_moves.narration(deal.bot_moves, event, lang, names, seat)
            if deal.bot_moves and bot_moves.by_bot(deal.bot_moves, event):
                line["by_bot"] = True
        play = answers.Play(headline=view.headline(lang, names), events=told, continues=continues)
        if self._takes_back:
            play.can_take_back = state.progress.seats[deal.seats_of(self.who)[0]].moved
        if turn is not None and deal.seats[turn].owner == self.who and _must_tap(state, deal, turn):
            play.asked = (turn,)
        if (step := state.step) and step.reason == "timeout":
            left = round(max(0.0, state.deadline - now), 1)
            play.clock = answers.Clock(step.seat, step.delay, left)
        if deal.cut_by:
            cutter = deal.players.index(deal.cut_by)
            play.headline = say(
                "table.notice.cut" + ".you" * (cutter == seat), lang, name=names[cutter]
            )
        elif deal.outcome and (quitter := deal.outcome.gave_up) is not None:
            key = "table.gave_up.you" if quitter == seat else "table.gave_up"
            play.headline = say(key, lang, name=names[quitter])
        elif seat is not None:
            own, moves = state.progress.seats[seat], seen["legal_moves"] + seen["early_moves"]
            if own.waiting:
                play.waiting = [answers.WaitingMove(held.move, held.on) for held in own.waiting]
            if moves and moves != [PASS]:
                play.picks = first_picks(view)
            play.passing = PASS in moves and passes_unasked(state.lobby.strict, own, view)
            if play.passing and turn == seat:  # so nothing is asked
                play.headline = say("event.pass.you", lang)
            if turn == seat and deal.seats[seat].stand_in:
                play.headline = say("table.stood_in", lang)
        return play

    def _news(self, deal: Deal, view: "View") -> tuple[Sequence["Event"], bool]:
        """The events that it has yet to see; or, where it cannot follow, the recent past."""
        told, self._told = self._told, (deal, view.seat, view.move + 1)
        if told:
            earlier, seat, since = told
            if earlier is None or earlier.number != deal.number:
                since = 0
            elif earlier.id != deal.id or seat != view.seat:  # taken back, or another hand
                since = -1
            follows = deal.given + bool(deal.start) <= since <= view.move + 1
            near = follows and view.move - since < _MOST_EVENTS
            if near and len(events := view.events(since)) <= _MOST_EVENTS:
                return events, True
        return view.events(max(0, view.move - _RECENT))[-_RECENT:], False


def _seen(deal: Deal, view: "View", whole: bool) -> Any:
    from koloda.engine.interface import position_in

    seen = view.to_dict() if whole else position_in(view)
    if deal.outcome and deal.outcome.gave_up is not None:
        seen |= {"legal_moves": [], "early_moves": []}
    return seen


def _must_tap(state: State, deal: Deal, turn: int) -> bool:
    """Whether the table is waiting for the person who is to move."""
    seat, passes = deal.seats[turn], state.step and state.step.reason in ("pass", "pause")
    return deal.in_play and not (seat.by_bot or seat.forward != "off" or passes)
