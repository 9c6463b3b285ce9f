"""The bots that look ahead: expert and master."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from koloda.bots.endgame import LOSS, UNKNOWN, WIN, Solver
from koloda.bots.endgame_play import list_choices, set_traps, value_after
from koloda.bots.question import BOUTS, LATE_PACK, Playouts, Question, mask_of_actions
from koloda.bots.reading import has_hoarded
from koloda.bots.search import Trial
from koloda.bots.simple import CasualBot
from koloda.bots.workspace import scratch
from koloda.bots.world import WAIT
from koloda.cards import bits_of
from koloda.engine.compiler import kernel_for
from koloda.engine.game import View
from koloda.engine.interface import move_for, sight_of
from koloda.engine.layout import blank
from koloda.engine.rules import Rules
from koloda.moves import Move
from koloda.start import new

_SOLVER_BITS = 19
_TRIES_AT_A_TRAP = 200
_NOISE = 0.3  # in the difference of two playouts: a rule of thumb yields only to more than this
_BLUNDER = 0.06  # in winning chances
# Hundredths of the playouts in which the opponents play by thumb: no one model of them is trusted.
_THUMB_SHARE, _THUMB_SHARE_IF_SLY = 50, 15


@dataclass(frozen=True)
class _Plan:
    """How master weighs the net's opinion against playouts."""

    opinion: int  # playouts that it counts for
    shortlists: tuple[tuple[int, float], ...]  # for each stage, how many moves and how far behind


_EARLY = _Plan(30, ((4, 0.08), (3, 0.056), (2, 0.04), (2, 0.027)))
# Near the ending one card decides the game, which the net often fails to see.
_LATE = _Plan(15, ((12, 1.0), (8, 0.2), (5, 0.12), (3, 0.07), (2, 0.04)))
_MIDDLE_PACK = 14  # from here on, two players' choices tell most


class ExpertBot(CasualBot):
    """Counts cards, tries its moves on deals that fit, and plays a two-handed ending exactly."""

    level = "expert"
    _SOLVING = 5  # times the work, for an ending: the answer there is worth more

    def __init__(self, seed: int, work: int | None = None, seconds: float | None = None) -> None:
        super().__init__(seed)
        self._work = work
        self._seconds = seconds

    def interject(self, view: View) -> Move | None:
        if swap := super().interject(view):
            return swap
        if view.seat == view.turn or not view.legal_moves():
            return None
        action = self._decide(view)
        return None if action == WAIT else move_for(view, action)

    def _think(self, view: View, moves: Sequence[Move]) -> Move:
        sound = super()._think(view, moves)
        if view.seat != view.turn or sound.word == "swap":
            return sound
        return move_for(view, self._decide(view))

    def _usual_work(self, view: View) -> int:
        """With no fool, as in Nine, playouts are short and a few find most of what there is."""
        return 20_000 if view.rules.has_fool else 1_000

    def _decide(self, view: View) -> int:
        work = self._work or self._usual_work(view)
        question = Question(view, self._random.getrandbits(256), work, self._seconds)
        if question.is_provable:
            self._solve(question)
        if question.actions.bit_count() == 1:
            return question.actions.bit_length() - 1
        return self._search(question)

    def _solve(self, question: Question) -> None:
        """Keep only the best actions, or at least drop those proved to lose."""
        solver = scratch.solver(_SOLVER_BITS)
        nodes = question.work * self._SOLVING // 2
        values = question.solve(solver, bits_of(question.actions), nodes)
        value = max(values.values())
        if value != WIN and UNKNOWN in values.values():
            question.actions = mask_of_actions(a for a in values if values[a] != LOSS)
            return
        question.actions = mask_of_actions(a for a in values if values[a] == value)
        self._among_equals(question, solver, value)

    def _among_equals(self, question: Question, solver: Solver, value: int) -> None:
        """Any of them will do, so it plays the natural one if it can."""
        natural = question.actions & 1 << question.by_thumb()
        question.actions = natural or question.actions & -question.actions

    def _search(self, question: Question) -> int:
        """The worse half of the moves is dropped after each equal share of the work."""
        if question.net:
            question.actions = _sensible(question.opinions(question.net))
        playouts, natural = question.thumb_playouts(), question.by_thumb()
        trial = playouts.trial

        def merit(action: int) -> float:
            head_start = _NOISE * math.sqrt(trial.guesses) if action == natural else 0
            return float(trial.points[action]) + head_start

        stages = (question.actions.bit_count() - 1).bit_length()
        for _ in range(stages):
            question.run(playouts, question.work // stages + 1)
            ranked = sorted(bits_of(trial.actions), key=merit, reverse=True)
            trial.actions = mask_of_actions(ranked[: (len(ranked) + 1) // 2])
        return trial.actions.bit_length() - 1


class MasterBot(ExpertBot):
    """Plays by a net with search on top, and sets traps in an ending that it cannot win."""

    level = "master"

    def _usual_work(self, view: View) -> int:
        """Playouts tell most between two players, and as the pack runs out."""
        if not view.rules.has_fool:
            return 40_000
        if view.players > 2:
            return 200_000
        pack = sight_of(view).pack
        if 1 < pack <= LATE_PACK:
            return 3_200_000
        return 1_200_000 if LATE_PACK < pack <= _MIDDLE_PACK else 400_000

    def _among_equals(self, question: Question, solver: Solver, value: int) -> None:
        if value == WIN or question.actions.bit_count() == 1:
            super()._among_equals(question, solver, value)
            return
        traps = _traps(question, solver, value)
        question.run(traps, question.work // 2 + 1)
        question.actions = 1 << max(bits_of(question.actions), key=traps.trial.points.__getitem__)

    def _search(self, question: Question) -> int:
        """The net picks out the likely moves, and playouts decide between those that are close."""
        if question.net is None:
            return super()._search(question)
        thumb_share = _THUMB_SHARE_IF_SLY if has_hoarded(question.view) else _THUMB_SHARE
        further = question.view.players == 2 and question.root.pack <= _MIDDLE_PACK
        playouts = question.net_playouts(question.net, thumb_share, BOUTS + further)
        plan = _LATE if question.plays_to_the_end else _EARLY
        trial, opinion = playouts.trial, question.opinions(question.net)

        def merit(action: int) -> float:
            points = float(trial.points[action]) + plan.opinion * opinion[action]
            return points / (trial.guesses + plan.opinion)

        for most, margin in plan.shortlists:
            ranked = sorted(bits_of(trial.actions), key=merit, reverse=True)[:most]
            close = (action for action in ranked if merit(action) >= merit(ranked[0]) - margin)
            trial.actions = mask_of_actions(close)
            if trial.actions.bit_count() == 1:
                break
            question.run(playouts, question.work // len(plan.shortlists) + 1)
        return max(bits_of(trial.actions), key=merit)


def _sensible(opinions: dict[int, float]) -> int:
    """So few playouts would now and then choose a plain blunder, such as an early trump lead."""
    best = max(opinions.values())
    return mask_of_actions(action for action in opinions if opinions[action] >= best - _BLUNDER)


def _traps(question: Question, solver: Solver, value: int) -> Playouts:
    trial = blank(Trial)
    trial.actions, trial.most_guesses = question.actions, _TRIES_AT_A_TRAP
    worlds = (question.root, question.world, question.sight)
    return Playouts(set_traps, trial, (solver, *worlds, value))


def compile_all(rules: Rules, master: bool) -> None:
    game = new(rules.name, seed=0)
    question = Question(game.view(game.turn), 0, 1)
    searches = [question.thumb_playouts()]
    if rules.has_fool:
        solver = scratch.solver(_SOLVER_BITS)
        kernel_for(list_choices, rules.name, question.world)
        kernel_for(value_after, rules.name, solver, question.world, 0, 0)
    if question.net:
        question.opinions(question.net)
    if master and question.net:
        searches += [_traps(question, solver, 0), question.net_playouts(question.net, 0)]
    for playouts in searches:
        kernel_for(playouts.kernel, rules.name, playouts.trial, *playouts.records)
