"""One decision of one seat, and the ways in which a search can look into it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from koloda.bots.curricula import net_for
from koloda.bots.endgame import UNKNOWN, WIN, Solver, is_open
from koloda.bots.endgame_play import list_choices, value_after
from koloda.bots.features import LOWEST_CARD
from koloda.bots.net import weigh
from koloda.bots.net_search import NetTrial, try_by_net
from koloda.bots.reading import BY_NET, BY_THUMB
from koloda.bots.search import Trial, try_by_thumb
from koloda.bots.workspace import scratch, shipped_net, world_of
from koloda.bots.world import WAIT, World, mover
from koloda.cards import bits_of
from koloda.engine.adapter import adapter_of
from koloda.engine.chance import load_seed
from koloda.engine.compiler import kernel_for
from koloda.engine.game import View
from koloda.engine.interface import advised_action, knowledge_of, sight_of, state_of
from koloda.engine.layout import blank, duplicate
from koloda.engine.sample import unseen_slots
from koloda.games.fool.kernel import MOST_TAKES

MOST_GUESSES = 10**9
_SLICE = 20_000  # of work between looks at the clock: about a millisecond
_LONG_SLICE = 200_000  # with no clock, only Ctrl-C needs a turn
_FIRST_SHARE = 500  # of positions, that the solver gives each move
BOUTS = 2  # played out before the net is asked
LATE_PACK = 6  # from here on, playouts between two players go to the end
_PLAYOUT_SOLVER_BITS, _PLAYOUT_SOLVER_NODES = 15, 1_000


@dataclass(frozen=True)
class Playouts:
    """A kernel that tries moves, its tally, and the records that it works in."""

    kernel: Any
    trial: Trial
    records: tuple[Any, ...]


class Question:
    """The world guessed for a decision, and the work and time that it may take."""

    def __init__(self, view: View, seed: int, work: int, seconds: float | None = None) -> None:
        self.view, self.work = view, work
        self.root: World = world_of(state_of(view.sample(seed)), view)
        self.world: World = duplicate(self.root)
        self.sight = adapter_of(view.rules).sight_type()
        self.slots = unseen_slots(knowledge_of(view))
        load_seed(self.slots, seed)
        self._seconds, self._spent = seconds, 0.0
        self._slice = _LONG_SLICE if seconds is None else _SLICE
        self.actions: int = sight_of(view).legal
        if view.seat != view.turn:
            self.root.interjector = view.seat
            self.actions = self.call(list_choices, self.root) if self.actions else 1 << WAIT

    @property
    def is_open(self) -> bool:
        return self.view.rules.has_fool and is_open(self.root)

    @property
    def is_provable(self) -> bool:
        """The pack's last card is face up, so between two players nothing is hidden from then on.

        The solver makes no swap out of turn, so where there can be one it waits for an empty pack.
        """
        view, root = self.view, self.root
        last_card = view.rules.has_fool and root.pack == 1 and root.playing.bit_count() == 2
        return self.is_open or (last_card and not view.options.get("swap_six"))

    @property
    def net(self) -> str | None:
        """The net that knows this table, if one does."""
        known_cards = not self.root.in_play & (1 << LOWEST_CARD) - 1
        return net_for(self.view.rules.name, self.view.players) if known_cards else None

    @property
    def plays_to_the_end(self) -> bool:
        """Whether a playout by the net ends in a result, and not in the net's opinion."""
        return bool(self.root.pack <= LATE_PACK and self.root.playing.bit_count() == 2)

    def call(self, function: Any, *arguments: Any) -> int:
        kernel = kernel_for(function, self.view.rules.name, *arguments)
        began = time.perf_counter()  # after compiling, which is not thinking
        answer = kernel(*arguments)
        self._spent += time.perf_counter() - began
        return answer

    def has_time(self) -> bool:
        return self._seconds is None or self._spent < self._seconds

    def by_thumb(self) -> int:
        view = self.view
        return advised_action(view) if view.seat == view.turn else WAIT

    def thumb_playouts(self) -> Playouts:
        trial = blank(Trial)
        trial.actions, trial.most_guesses = self.actions, MOST_GUESSES
        return Playouts(try_by_thumb, trial, (self.slots, self.root, self.world, self.sight))

    def net_playouts(self, net: str, thumb_share: int, bouts: int = BOUTS) -> Playouts:
        """In `thumb_share` hundredths of them the opponents play by rules of thumb."""
        trial = blank(NetTrial)
        trial.actions, trial.most_guesses = self.actions, MOST_GUESSES
        trial.bouts = MOST_TAKES if self.plays_to_the_end else bouts
        trial.solver_nodes, trial.thumb_share = _PLAYOUT_SOLVER_NODES, thumb_share
        rivals = list(bits_of(self.root.playing & ~(1 << mover(self.root))))
        styles = (BY_NET, BY_THUMB) if thumb_share else (BY_NET,)
        for odds, style in zip(trial.odds, styles, strict=False):
            for card in bits_of(self.slots.cards):
                odds[self.root.players][card] = 1
                for seat in rivals:
                    odds[seat][card] = style.odds(self.root, seat, card)
        worlds = (self.root, self.world, self.sight, duplicate(self.root))
        thinking = (shipped_net(net), scratch.thought, scratch.solver(_PLAYOUT_SOLVER_BITS))
        return Playouts(try_by_net, trial, (self.slots, *worlds, *thinking))

    def opinions(self, net: str) -> dict[int, float]:
        """What the net makes of each move at a glance."""
        self.call(weigh, shipped_net(net), scratch.thought, self.root, self.world, self.actions)
        return {action: scratch.thought.values[action] for action in bits_of(self.actions)}

    def run(self, playouts: Playouts, work: int) -> None:
        """Go on with a trial for this much more work. Where the slices fall changes nothing."""
        trial = playouts.trial
        end = trial.work + work
        while trial.work < end and trial.guesses < trial.most_guesses:
            trial.most_work = min(end, trial.work + self._slice)
            self.call(playouts.kernel, trial, *playouts.records)
            if not self.has_time():
                break

    def solve(self, solver: Solver, actions: Iterable[int], nodes: int) -> dict[int, int]:
        """The value of each action, or UNKNOWN. They take turns, until one is found to win."""
        values = dict.fromkeys(actions, UNKNOWN)
        last_node, share = solver.nodes + nodes, _FIRST_SHARE
        while UNKNOWN in values.values():
            for action in [action for action, value in values.items() if value == UNKNOWN]:
                nodes = min(share, last_node - solver.nodes)
                if nodes <= 0 or not self.has_time():
                    return values
                values[action] = self.call(value_after, solver, duplicate(self.root), action, nodes)
                if values[action] == WIN:
                    return values
            share = min(4 * share, _SLICE)
        return values


def mask_of_actions(actions: Iterable[int]) -> int:
    return sum(1 << action for action in actions)
