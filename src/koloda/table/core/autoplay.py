"""What a table does by itself, and after how long: deal, pass, move for bots, run the clock."""

from typing import TYPE_CHECKING

from koloda.bots import bot
from koloda.engine.seeds import derive
from koloda.games.table import table_play
from koloda.table import pace
from koloda.table.core import contests, dealing, waiting
from koloda.table.core.commands import AskBot
from koloda.table.core.draft import Draft
from koloda.table.core.playing import is_out
from koloda.table.core.seating import DEFAULT_LEVEL
from koloda.table.core.waiting import PASS, passes_unasked
from koloda.table.state import Deal, Moves, State, Step
from koloda.turns import interjection

if TYPE_CHECKING:
    from koloda.engine.game import Game, View

GIVES_WAY = "gives way"  # among bots' moves: the owner's bot in this seat has failed
_MOST_FLIGHTS = 4
_TIMEOUTS_TO_STAND_IN = 2


def next_step(state: State) -> Step | None:
    deal, game, lobby = state.deal, state.game, state.lobby
    if deal is None or deal.outcome or not contests.is_attended(state) or not state.ready:
        return None
    if game is None:
        if dealing.yet_to_arrive(lobby, deal, state.presence):
            return Step("call_off", pace.ARRIVAL_WAIT)
        silent = dealing.yet_to_contribute(deal, state.presence)
        wait = pace.ROUND_WAIT if lobby.origin == "round" else pace.SHUFFLE_WAIT
        return Step("deal", wait if silent else 0)
    turn = game.turn
    assert turn is not None
    view, seat, tempo = game.view(turn), deal.seats[turn], pace.PACES[lobby.pace]
    if all_would_skip(deal, view):
        return Step("skip", 0, turn)
    if found := bot_out_of_turn(deal, game):
        return Step("interject", _landed(tempo, view) + tempo.brisk, found[0])
    if answers_in_the_pause(state, deal, view):
        return Step("pause" if any(s.by_bot for s in deal.seats) else "pass", tempo.pause, turn)
    if seat.forward != "off":
        return Step("turn", (_landed(tempo, view) + tempo.brisk) / 2, turn)
    if seat.by_bot:
        # Whether a bot had a choice of cards must not show, so only the game sets its tempo.
        whim = 0.75 + derive(game.seed, f"whim {state.progress.moves}") % 101 / 200
        moment = tempo.thought * whim if game.rules.skill else tempo.brisk
        return Step("turn", _landed(tempo, view) + moment, turn)
    return Step("timeout", lobby.clock, turn) if lobby.clock and not deal.gentle else None


def _landed(tempo: pace.Pace, view: "View") -> float:
    """The time to watch what the last move set flying, beyond its own card."""
    if view.move == 0:
        return tempo.flight * _MOST_FLIGHTS
    moved = sum(event.source is not None for event in view.events(view.move))
    return tempo.flight * min(_MOST_FLIGHTS, max(0, moved - 1))


def all_would_skip(deal: Deal, view: "View") -> bool:
    if "end" not in [seat.forward for seat in deal.seats]:
        return False
    playing = [seat for at, seat in enumerate(deal.seats) if not (seat.by_bot or is_out(view, at))]
    return all(seat.forward == "end" for seat in playing)


def bot_out_of_turn(deal: Deal, game: "Game") -> tuple[int, str] | None:
    if not table_play(deal.game).bots_interject:
        return None
    return interjection(game, [bot(DEFAULT_LEVEL, 0) if s.by_bot else None for s in deal.seats], 0)


def answers_in_the_pause(table: State | Draft, deal: Deal, view: "View") -> bool:
    """Bots that may pass share the pause, so that how long one takes tells nothing."""
    assert view.seat is not None
    return PASS in view.legal_moves() and (
        deal.seats[view.seat].by_bot
        or passes_unasked(table.lobby.strict, table.progress.seats[view.seat], view)
    )


def pass_for_people(draft: Draft) -> None:
    """As far as a bot, or someone who must be asked, or the end of the round."""
    this_round = draft.game.round
    while (seat := draft.game.turn) is not None and draft.game.round == this_round:
        if draft.deal.seats[seat].by_bot:
            return
        if not answers_in_the_pause(draft, draft.deal, draft.game.view(seat)):
            return
        waiting.play(draft, seat, PASS)


def play_for_bots(draft: Draft, ask: AskBot, moves: Moves) -> None:
    for failed in [seat for seat, move in moves if move == GIVES_WAY]:
        draft.set_deal_seat(failed, level=DEFAULT_LEVEL)
    numbers = waiting.replay(draft, [made for made in moves if made[1] != GIVES_WAY])
    seat = ask.seat
    if ask.reason != "timeout":
        return
    in_a_row = draft.progress.seats[seat].timeouts + 1
    draft.set_progress(seat, timeouts=in_a_row)
    draft.set_deal_seat(seat, timeouts=draft.deal.seats[seat].timeouts + 1)
    draft.set_deal(bot_moves=(*draft.deal.bot_moves, *((seat, at, at) for at in numbers)))
    if in_a_row >= _TIMEOUTS_TO_STAND_IN:
        draft.set_deal_seat(seat, stand_in=True, stand_in_for="clock")
        draft.lend_hand(seat, True)
