"""Go through a game, and judge each move by what its player could see."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace

from koloda import bot_moves
from koloda.bots.scratch import scratch
from koloda.bots.search.world import WAIT
from koloda.bots.solver.kernel import TABLE_BITS, Solver
from koloda.coach.accuracy import Stake
from koloda.coach.hints import moves_with
from koloda.coach.judging import (
    GLANCE,
    WORK,
    Verdict,
    decision_for,
    estimate,
    estimated_stake,
    judge,
    prove,
    proved_stake,
)
from koloda.coach.reasons import impersonal, reason_for
from koloda.coach.report import MoveNote, Review, SeatReport
from koloda.engine.game import Game, View
from koloda.engine.interface import (
    game_after,
    has_unseen_cards,
    is_whole,
    knowledge_of,
    move_for,
    steps_of,
)
from koloda.engine.result import Result
from koloda.engine.sample import discard_is_unseen
from koloda.errors import KolodaError
from koloda.moves import Move

_SOLVING, _SOLVING_A_MOVE = 8_000_000, 3_000_000  # positions
_FULLY_WEIGHED = 100  # moves; a longer game's share the work of so many
_SAFE = 0.99
_TRIES_FOR_A_LOSER = 30

Progress = Callable[[int, int], object]


class _Choice:
    """A move that was made, or a moment at which its player could have added a card and did not."""

    def __init__(self, view: View, action: int) -> None:
        self.view, self.action = view, action
        self.decision = decision_for(view)
        self.forced = self.decision.actions == 1 << action
        self.verdict: Verdict | None = None
        self.stake = Stake()  # it stays so where the move cannot be judged

    def prove(self, solver: Solver) -> None:
        nodes = min(_SOLVING_A_MOVE, _SOLVING - solver.nodes)
        self.verdict = prove(self.decision, solver, nodes, self.action)
        if self.verdict:
            self.stake = proved_stake(self.decision, solver, self.action, self.verdict)

    def weigh(self, work: int) -> Verdict:
        """An ending that is too large to solve has no mistakes, as a guess could be wrong."""
        if self.verdict:
            return self.verdict
        if self.forced or self.decision.is_open or not self.decision.actions >> self.action & 1:
            return estimate(self.decision, self.action, work // GLANCE)
        verdict = judge(self.decision, self.action, work)
        self.stake = estimated_stake(self.decision, self.action, verdict, work)
        return verdict


def review_move(view: View, action: int) -> Verdict:
    """What a review makes of one move, without the rest of its game."""
    choice = _Choice(view, action)
    if choice.decision.is_provable:
        choice.prove(scratch.solver(TABLE_BITS))
    return choice.weigh(WORK)


def review(game: Game, *, progress: Progress | None = None) -> Review:
    """A note for each move. `progress(done, total)` is told as it goes; raise to stop it."""
    reviewing = Reviewing(game)
    for done in reviewing.steps():
        if progress:
            progress(done, reviewing.total)
    return reviewing.result()


def accuracy(game: Game) -> tuple[float, ...]:
    """For each seat, from 0 to 100. It takes as long as `review`, whose reports have it too."""
    return tuple(seat.accuracy for seat in review(game).seats)


class Reviewing:
    """A review that is made a step at a time, for a caller with other things to do."""

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise KolodaError("error.coach.not_a_game")
        if not game.rules.skill:
            raise KolodaError("error.coach.chance", game=game.rules)
        _check_seen(game)
        self._game, self._turns, self._notes = game, _choices(game), list[MoveNote]()
        choices = [choice for turn in self._turns for choice in turn]
        self._endings = [choice for choice in reversed(choices) if choice.decision.is_provable]
        weighed = max(_FULLY_WEIGHED, len(choices) - len(self._endings) // 2)
        self._work = max(1, WORK * _FULLY_WEIGHED // weighed)
        self.total = len(self._endings) + len(self._turns)

    def steps(self) -> Iterator[int]:
        """How many are done, after each."""
        # From the last move back, so that each ending finds the ones after it solved.
        solver = scratch.solver(TABLE_BITS)
        for done, choice in enumerate(self._endings, 1):
            choice.prove(solver)
            salt = solver.salt
            yield done
            if solver.salt != salt:  # another search has used it meanwhile
                solver = scratch.solver(TABLE_BITS)
        bots = bot_moves.read(self._game.notes.get(bot_moves.NOTE))
        given, moves = self._game.notes.get("practice_after"), self._game.moves
        for number, ((seat, move), turn) in enumerate(zip(moves, self._turns, strict=True), 1):
            unjudged = MoveNote(
                number, seat, move, move, 0.0, 0.0, False, False, None, judged=False
            )
            note = _note(number, turn, self._work) if turn else unjudged
            by_bot = bot_moves.is_bots(bots, note.seat, number)
            inherited = type(given) is int and number <= given
            self._notes.append(replace(note, by_bot=by_bot, inherited=inherited))
            yield len(self._endings) + number

    def result(self) -> Review:
        return Review(self._notes, _seat_reports(self._game, self._notes, self._work))


def _check_seen(game: Game) -> None:
    if has_unseen_cards(game) and not any(_seen_from_the_deal(game)):
        hidden = discard_is_unseen(knowledge_of(game.view(None)))
        raise KolodaError("error.unseen.discard" if hidden else "error.unseen.no_hand")


def _seen_from_the_deal(game: Game) -> list[bool]:
    start = game_after(game, 0)
    return [is_whole(start.view(seat)) for seat in range(game.players)]


def _choices(game: Game) -> list[list[_Choice]]:
    """A move from a hand that the record leaves partly unseen has none."""
    again, turns = game_after(game, 0), []
    movers = [seat for seat, _, _ in steps_of(game)]
    for (seat, action, move), following in zip(steps_of(game), [*movers[1:], None], strict=False):
        turns.append([_Choice(view, action)] if is_whole(view := again.view(seat)) else [])
        again.play(move, seat)
        waited = following not in (seat, None) and again.turn != seat
        if waited and turns[-1] and (view := again.view(seat)).legal_moves():
            moment = _Choice(view, WAIT)
            turns[-1] += [] if moment.forced else [moment]
    return turns


def _note(number: int, turn: list[_Choice], work: int) -> MoveNote:
    made, view = turn[0], turn[0].view
    assert view.seat is not None
    verdict, move = made.weigh(work), move_for(view, made.action)
    seat, sound = view.seat, list[Move]()
    for waited in turn[1:]:
        if not verdict.loss and (missed := waited.weigh(work)).loss:
            view, verdict, sound = waited.view, missed, [move]
    best = None if verdict.best == WAIT else move_for(view, verdict.best)
    forced = all(choice.forced for choice in turn)
    note = MoveNote(
        number, seat, move, best, verdict.loss, verdict.chances, verdict.exact, forced, None
    )
    if best and verdict.loss:
        then = moves_with(view, best, verdict.exact, work)
        reason = reason_for(view, best, then)
        note = replace(note, better=(*sound, best, *then), reason=reason and impersonal(reason))
    return replace(note, stake=Stake.total(choice.stake for choice in turn))


def _seat_reports(game: Game, notes: list[MoveNote], work: int) -> list[SeatReport]:
    par, result, seen = _par(game), game.result, _seen_from_the_deal(game)
    graphs = _graphs(game, notes, work // GLANCE, par)
    return [
        SeatReport(
            seat,
            tuple(graph),
            tuple(n for n in notes if n.seat == seat and not (n.by_bot or n.inherited)),
            par,
            _score(result, seat) if result else None,
            seen[seat],
        )
        for seat, graph in enumerate(graphs)
    ]


def _graphs(game: Game, notes: list[MoveNote], work: int, par: float) -> list[list[float]]:
    """A seat's chances are taken at the deal, at its own moves, and once it has gone out."""
    again, seats = game_after(game, 0), range(game.players)
    now: list[float] = [par] * game.players
    points: list[list[float]] = []
    last_round = None
    for note in [*notes, None]:
        if result := again.result:
            now = [_score(result, seat) for seat in seats]
        elif again.round != last_round:
            out = [seat for group in again.view(None).out for seat in group if now[seat] < _SAFE]
            for seat in out if points else seats:
                if is_whole(view := again.view(seat)):
                    now[seat] = _glance(view, work)
        if note and note.exact:  # just two are left, and each knows all that the other does
            out = [seat for group in again.view(None).out for seat in group]
            now = [now[seat] if seat in out else 1 - note.chances for seat in seats]
        if note and note.judged:
            now[note.seat] = note.chances
        points.append(now.copy())
        last_round = again.round
        if note and note.judged:
            now[note.seat] = note.chances - note.loss
        if note:
            again.play(note.move, note.seat)
    return [list(graph) for graph in zip(*points, strict=True)]


def _glance(view: View, work: int) -> float:
    decision = decision_for(view)
    return estimate(decision, decision.casual_action(), work).chances


def _score(result: Result, seat: int) -> float:
    return 0.5 if not result.losers else float(seat not in result.losers)


def _par(game: Game) -> float:
    """The share of the seats that do not lose, which any ending with a loser shows."""
    chance = random.Random(0)
    for _ in range(_TRIES_FOR_A_LOSER):
        other = game_after(game, 0)
        other = other.view(None).sample(0) if has_unseen_cards(game) else other
        while not (result := other.result):
            other.play(chance.choice(other.legal_moves()))
        if result.losers:
            return len(result.winners) / game.players
    return 0.5
