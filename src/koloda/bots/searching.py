"""The bots that look ahead: expert and master."""

import math
import time
from collections.abc import Iterable, Sequence
from typing import Any

from koloda.bots.curricula import net_for
from koloda.bots.endgame import UNKNOWN, WIN, is_open
from koloda.bots.endgame_play import list_choices, set_traps, value_after
from koloda.bots.features import LOWEST_CARD
from koloda.bots.net_search import NetTrial, try_by_net
from koloda.bots.search import Trial, try_by_thumb
from koloda.bots.simple import CasualBot
from koloda.bots.workspace import kernel_for, scratch, shipped_net, world_of
from koloda.bots.world import WAIT, World
from koloda.cards import bits_of
from koloda.engine.chance import load_seed
from koloda.engine.layout import blank, duplicate
from koloda.engine.rules import Rules
from koloda.engine.sample import unseen_slots
from koloda.engine.view import View
from koloda.games.fool.kernel import MOST_TAKES
from koloda.moves import Move
from koloda.start import new

_SLICE = 20_000  # of work between looks at the clock: about a millisecond
_SOLVER_BITS = 19
_MOST_GUESSES = 10**9
_TRIES_AT_A_TRAP = 200
_NOISE = 0.3  # in the difference of two playouts: a rule of thumb yields only to more than this
_OPINION = 30  # playouts that the net's own opinion of a move counts for
_SHORTLISTS = ((4, 0.08), (3, 0.056), (2, 0.04), (2, 0.027))  # how many moves, and how far behind
_BOUTS = 2  # played out before the net is asked
_LATE_PACK = 6  # from here on, playouts go to the end


class Question:
    """One decision: the world guessed for it, and the work and time that it may take."""

    def __init__(self, view: View, seed: int, work: int, seconds: float | None) -> None:
        self.view, self.work = view, work
        self.root: World = world_of(view.sample(seed)._state, view)
        self.world: World = duplicate(self.root)
        self.sight = view._adapter._sight()
        self.slots = unseen_slots(view)
        load_seed(self.slots, seed)
        self._seconds, self._spent = seconds, 0.0
        self.actions: int = view._sight.legal
        if view.seat != view.turn:
            self.root.interjector = view.seat
            self.actions = self.call(list_choices, self.root)

    def call(self, function: Any, *arguments: Any) -> int:
        kernel = kernel_for(function, self.view.rules, *arguments)
        began = time.perf_counter()  # after compiling, which is not thinking
        answer = kernel(*arguments)
        self._spent += time.perf_counter() - began
        return answer

    def by_thumb(self) -> int:
        view = self.view
        return view._adapter.advise(view._sight) if view.seat == view.turn else WAIT

    def has_time(self) -> bool:
        return self._seconds is None or self._spent < self._seconds

    def run(self, function: Any, trial: Trial, work: int, *records: Any) -> None:
        """Go on with a trial for this much more work. Where the slices fall changes nothing."""
        end = trial.work + work
        while trial.work < end and trial.guesses < trial.most_guesses:
            trial.most_work = min(end, trial.work + _SLICE)
            self.call(function, trial, *records)
            if not self.has_time():
                break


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
        return None if action == WAIT else view._adapter.move_of(action, view._sight)

    def _think(self, view: View, moves: Sequence[Move]) -> Move:
        sound = super()._think(view, moves)
        if view.seat != view.turn or sound.word == "swap":
            return sound
        return view._adapter.move_of(self._decide(view), view._sight)

    def _usual_work(self, view: View) -> int:
        return 20_000

    def _decide(self, view: View) -> int:
        work = self._work or self._usual_work(view)
        question = Question(view, self._random.getrandbits(256), work, self._seconds)
        if view.rules.has_fool and is_open(question.root):
            self._solve(question)
        if question.actions.bit_count() == 1:
            return question.actions.bit_length() - 1
        return self._search(question)

    def _solve(self, question: Question) -> None:
        """Keep only the best actions, or at least drop those proved to lose."""
        solver = scratch.solver(_SOLVER_BITS)
        values = dict.fromkeys(bits_of(question.actions), UNKNOWN)
        budget, share = question.work * self._SOLVING // 2, 500
        while UNKNOWN in values.values() and WIN not in values.values():
            for action in [action for action, value in values.items() if value == UNKNOWN]:
                nodes = min(share, budget - solver.nodes)
                if nodes <= 0 or not question.has_time():
                    hopeful = [action for action, value in values.items() if value != -WIN]
                    question.actions = _mask(hopeful)
                    return
                world = duplicate(question.root)
                values[action] = question.call(value_after, solver, world, action, nodes)
                if values[action] == WIN:
                    break
            share = min(4 * share, _SLICE)
        value = max(values.values())
        question.actions = _mask(action for action in values if values[action] == value)
        self._among_equals(question, solver, value)

    def _among_equals(self, question: Question, solver: Any, value: int) -> None:
        """Any of them will do, so it plays the natural one if it can."""
        natural = question.actions & 1 << question.by_thumb()
        question.actions = natural or question.actions & -question.actions

    def _search(self, question: Question) -> int:
        """The worse half of the moves is dropped after each equal share of the work."""
        trial, natural = blank(Trial), question.by_thumb()
        trial.actions, trial.most_guesses = question.actions, _MOST_GUESSES

        def merit(action: int) -> float:
            head_start = _NOISE * math.sqrt(trial.guesses) if action == natural else 0
            return float(trial.points[action]) + head_start

        records = (question.slots, question.root, question.world, question.sight)
        stages = (question.actions.bit_count() - 1).bit_length()
        for _ in range(stages):
            question.run(try_by_thumb, trial, question.work // stages + 1, *records)
            ranked = sorted(bits_of(trial.actions), key=merit, reverse=True)
            trial.actions = _mask(ranked[: (len(ranked) + 1) // 2])
        return ranked[0]


class MasterBot(ExpertBot):
    """Plays by a net with search on top, and sets traps in an ending that it cannot win."""

    level = "master"

    def _usual_work(self, view: View) -> int:
        """A playout tells less of one player's choice when there are many."""
        return 400_000 if view.players == 2 else 120_000

    def _among_equals(self, question: Question, solver: Any, value: int) -> None:
        if value == WIN or question.actions.bit_count() == 1:
            super()._among_equals(question, solver, value)
            return
        trial = blank(Trial)
        trial.actions, trial.most_guesses = question.actions, _TRIES_AT_A_TRAP
        records = (solver, question.root, question.world, question.sight, value)
        question.run(set_traps, trial, question.work // 2 + 1, *records)
        question.actions = 1 << max(bits_of(trial.actions), key=lambda action: trial.points[action])

    def _search(self, question: Question) -> int:
        """The net picks out the likely moves, and playouts decide between those that are close."""
        view, root, thought = question.view, question.root, scratch.thought
        name = net_for(view.rules.name, view.players)
        if name is None or root.in_play & (1 << LOWEST_CARD) - 1:
            return super()._search(question)
        trial = blank(NetTrial)
        trial.actions, trial.possible[:] = question.actions, question.slots.allowed[:]
        trial.bouts = _BOUTS if root.pack > _LATE_PACK else MOST_TAKES
        trial.solver_nodes = 1_000
        trial.trust_unlikely, trial.trust_doubtful, trial.thumb_share = 80, 45, 30
        worlds = (root, question.world, question.sight, duplicate(root))
        records = (question.slots, *worlds, shipped_net(name), thought, scratch.solver(15))
        question.call(try_by_net, trial, *records)
        opinion = {action: float(thought.values[action]) for action in bits_of(question.actions)}

        def merit(action: int) -> float:
            points = float(trial.points[action]) + _OPINION * opinion[action]
            return points / (trial.guesses + _OPINION)

        trial.most_guesses = _MOST_GUESSES
        for most, margin in _SHORTLISTS:
            ranked = sorted(bits_of(trial.actions), key=merit, reverse=True)[:most]
            trial.actions = _mask(a for a in ranked if merit(a) >= merit(ranked[0]) - margin)
            if trial.actions.bit_count() == 1:
                break
            question.run(try_by_net, trial, question.work // len(_SHORTLISTS) + 1, *records)
        return max(bits_of(trial.actions), key=merit)


def _mask(actions: Iterable[int]) -> int:
    return sum(1 << action for action in actions)


def compile_all(rules: Rules, master: bool) -> None:
    game = new(rules.name, seed=0)
    question = Question(game.view(game.turn), 0, 1, None)
    slots, world, sight = question.slots, question.world, question.sight
    kernel_for(try_by_thumb, rules, blank(Trial), slots, world, world, sight)
    if rules.has_fool:
        solver = scratch.solver(_SOLVER_BITS)
        kernel_for(list_choices, rules, world)
        kernel_for(value_after, rules, solver, world, 0, 0)
    if master and (name := net_for(rules.name, game.players)):
        kernel_for(set_traps, rules, blank(Trial), solver, world, world, sight, 0)
        records = (slots, world, world, sight, world, shipped_net(name), scratch.thought, solver)
        kernel_for(try_by_net, rules, blank(NetTrial), *records)
