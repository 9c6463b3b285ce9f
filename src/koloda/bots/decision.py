"""One decision of one seat, and the ways in which a search can look into it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from koloda.bots.net.card_odds import BY_CASUAL, BY_NET
from koloda.bots.net.features import LOWEST_CARD
from koloda.bots.net.network import weigh
from koloda.bots.net.playouts import NetTally, try_by_net
from koloda.bots.net.shipped import shipped_net
from koloda.bots.scratch import scratch
from koloda.bots.search.new_world import world_of
from koloda.bots.search.playouts import Tally, try_by_casual
from koloda.bots.search.world import WAIT, World, mover
from koloda.bots.solver.kernel import UNKNOWN, WIN, Solver, is_open
from koloda.bots.solver.moves import list_choices, value_after
from koloda.cards import bits_of
from koloda.engine.adapter import adapter_of
from koloda.engine.chance import load_seed
from koloda.engine.game import View
from koloda.engine.interface import advised_action, knowledge_of, sight_of, state_of
from koloda.engine.jit import kernel_for
from koloda.engine.layout import blank, duplicate
from koloda.engine.sample import unseen_slots
from koloda.games.bots import bot_settings
from koloda.games.fool.bots import LATE_PACK
from koloda.games.fool.kernel import MOST_TAKES

MOST_GUESSES = 10**9
_SLICE = 20_000  # of work between looks at the clock: about a millisecond
_LONG_SLICE = 200_000  # with no clock, only Ctrl-C needs a turn
_FIRST_SHARE = 500  # of positions, that the solver gives each move
BOUTS = 2  # played out before the net is asked
_PLAYOUT_SOLVER_BITS, _PLAYOUT_SOLVER_NODES = 15, 1_000


@dataclass(frozen=True)
class Playouts:
    """A kernel that tries moves, its tally, and the records that it works in."""

    kernel: Any
    tally: Tally
    records: tuple[Any, ...]


class Decision:
    """The world guessed for a decision, and the work and time that it may take."""

    def __init__(self, view: View, seed: int, work: int, seconds: float | None = None) -> None:
        self.view, self.work = view, work
        self._settings = bot_settings(view.rules)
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
        return self._settings.solver and is_open(self.root)

    @property
    def is_provable(self) -> bool:
        """Whether nothing that matters is hidden any more, so that the solver can be asked."""
        return self.is_open or self._settings.is_solvable_early(self.view)

    @property
    def net(self) -> str | None:
        """The net that knows this table, if one does."""
        known_cards = not self.root.in_play & ~((1 << 52) - (1 << LOWEST_CARD))
        return self._settings.net_for(self.view.players) if known_cards else None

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

    def casual_action(self) -> int:
        view = self.view
        return advised_action(view) if view.seat == view.turn else WAIT

    def casual_playouts(self) -> Playouts:
        tally = blank(Tally)
        tally.actions, tally.most_guesses = self.actions, MOST_GUESSES
        return Playouts(try_by_casual, tally, (self.slots, self.root, self.world, self.sight))

    def net_playouts(self, net: str, casual_share: int, bouts: int = BOUTS) -> Playouts:
        """In `casual_share` hundredths of them the opponents play by rules of thumb."""
        tally = blank(NetTally)
        tally.actions, tally.most_guesses = self.actions, MOST_GUESSES
        tally.bouts = MOST_TAKES if self.plays_to_the_end else bouts
        tally.solver_nodes, tally.casual_share = _PLAYOUT_SOLVER_NODES, casual_share
        rivals = list(bits_of(self.root.playing & ~(1 << mover(self.root))))
        styles = (BY_NET, BY_CASUAL) if casual_share else (BY_NET,)
        for odds, style in zip(tally.odds, styles, strict=False):
            for card in bits_of(self.slots.cards):
                odds[self.root.players][card] = 1
                for seat in rivals:
                    odds[seat][card] = style.odds(self.root, seat, card)
        worlds = (self.root, self.world, self.sight, duplicate(self.root))
        for_net = (shipped_net(net), scratch.units, scratch.solver(_PLAYOUT_SOLVER_BITS))
        return Playouts(try_by_net, tally, (self.slots, *worlds, *for_net))

    def opinions(self, net: str) -> dict[int, float]:
        """What the net makes of each move at a glance."""
        self.call(weigh, shipped_net(net), scratch.units, self.root, self.world, self.actions)
        return {action: scratch.units.values[action] for action in bits_of(self.actions)}

    def run(self, playouts: Playouts, work: int) -> None:
        """Go on with a tally for this much more work. Where the slices fall changes nothing."""
        tally = playouts.tally
        end = tally.work + work
        while tally.work < end and tally.guesses < tally.most_guesses:
            tally.most_work = min(end, tally.work + self._slice)
            self.call(playouts.kernel, tally, *playouts.records)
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
