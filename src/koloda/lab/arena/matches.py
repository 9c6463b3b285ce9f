"""A worker's job: play some of a plan's matches."""

import random
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np

from koloda.bots import Bot, prepare
from koloda.engine.game import Game, View
from koloda.lab.arena.entrants import Maker, maker_of, warm_up
from koloda.lab.arena.plan import Plan
from koloda.lab.arena.tally import Clock, Forfeit, Match, Tally
from koloda.turns import BotError, play_out

_REMEMBERED_RUNS = 4
_LONGEST_TRACEBACK = 8000
_warm: dict[str, dict[str, Maker]] = {}
_warming = threading.Lock()


def play_matches(plan: Plan, numbers: range) -> Tally:
    tally = Tally(clocks={name: Clock() for name in plan.names})
    with _global_chance_kept() if plan.guests else nullcontext():
        makers = _makers(plan)
        began = time.perf_counter()
        tally.matches = [_play_match(plan, makers, number, tally) for number in numbers]
    tally.seconds = time.perf_counter() - began
    return tally


def _makers(plan: Plan) -> dict[str, Maker]:
    """Loaded and warmed up once in each process."""
    with _warming:
        if plan.token not in _warm:
            prepare(plan.settings.rules.name)
            makers = {name: maker_of(name, entry) for name, entry in plan.entries.items()}
            for name, make in makers.items():
                warm_up(name, make, plan.settings)
            if len(_warm) >= _REMEMBERED_RUNS:
                del _warm[next(iter(_warm))]
            _warm[plan.token] = makers
        return _warm[plan.token]


@contextmanager
def _global_chance_kept() -> Iterator[None]:
    ours, numpys = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(ours)
        np.random.set_state(numpys)


def _play_match(plan: Plan, makers: dict[str, Maker], number: int, tally: Tally) -> Match:
    deal, pairing = divmod(number, len(plan.pairings))
    first, second = (plan.names[entrant] for entrant in plan.pairings[pairing])
    wins = draws = losses = all_losers = 0
    points_for = points_against = 0.0
    for seating in plan.seatings:
        names = [first if own else second for own in seating]
        losers = _play_game(plan, makers, deal, names, tally)
        own_losers = sum(seating[seat] for seat in losers)
        ours = own_losers / sum(seating)
        theirs = (len(losers) - own_losers) / (len(seating) - sum(seating))
        won, lost = (bool(losers) and not ours, ours > 0) if plan.alone else _sides(ours, theirs)
        drawn = not (won or lost)
        wins, draws, losses = wins + won, draws + drawn, losses + lost
        all_losers += len(losers)
        if plan.alone:  # against each other seat in turn, which makes equal bots come out even
            points_for += won * theirs + drawn / len(seating)
            points_against += lost * (1 - theirs) + drawn / len(seating)
        else:
            points_for += won + drawn / 2
            points_against += lost + drawn / 2
    return Match(number, wins, draws, losses, all_losers, points_for, points_against)


def _sides(ours: float, theirs: float) -> tuple[bool, bool]:
    """Whether our side won, and whether it lost, by the share of each side's seats that lost."""
    return ours < theirs, ours > theirs


def _play_game(
    plan: Plan, makers: dict[str, Maker], deal: int, names: list[str], tally: Tally
) -> Sequence[int]:
    """The seats that lost."""
    game = plan.deal(deal)
    if plan.guests:  # a first bot is as likely as not to call `random.choice`
        random.seed(seed := plan.bot_seed(deal, -1))
        np.random.seed(seed)
    try:
        bots = []
        for seat, name in enumerate(names):
            try:
                bots.append(_Timed(makers[name](plan.bot_seed(deal, seat)), tally.clocks[name]))
            except (Exception, SystemExit) as error:
                raise BotError.raised(seat, error) from error
        play_out(game, bots)
    except BotError as error:
        tally.forfeited[names[error.seat]] += 1
        tally.keep([_forfeit(game, deal, names, error)])
        return (error.seat,)
    assert game.result
    return game.result.losers


def _forfeit(game: Game, deal: int, names: list[str], error: BotError) -> Forfeit:
    name, cause = names[error.seat], error.__cause__
    trace = _storable("".join(traceback.format_exception(cause))) if cause else ""
    trace, reason = trace[-_LONGEST_TRACEBACK:], _storable(str(error))[:_LONGEST_TRACEBACK]
    game.notes["forfeit"] = {
        "bots": names,
        "deal": deal,
        "seat": error.seat,
        "reason": reason,
        "traceback": trace.splitlines(),
    }
    opponent = next(other for other in names if other != name)
    return Forfeit(name, opponent, deal, error.seat, reason, trace, game.record(), error.reason)


def _storable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


class _Timed:
    """A bot on its entrant's clock."""

    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._clock, self._choose = clock, bot.choose
        # The process's clock counts a bot's own threads, but in a thread pool other games too.
        in_a_pool = threading.current_thread() is not threading.main_thread()
        self._now = time.thread_time if in_a_pool else time.process_time
        interject = getattr(bot, "interject", None)
        self.interject = interject and (lambda view: self._call(interject, view))

    def choose(self, view: View) -> Any:
        return self._call(self._choose, view)

    def _call(self, method: Callable[[View], Any], view: View) -> Any:
        clock, began = self._clock, self._now()
        try:
            move = method(view)
        finally:
            spent = self._now() - began
            clock.seconds += spent
            clock.slowest = max(clock.slowest, spent)
        clock.moves += move is not None
        return move
