"""Master's search in the Fool games: guesses that heed what players did not do, played by a net."""

import ctypes
from typing import Annotated, Any

from koloda.bots.endgame import UNKNOWN, Solver, exact_value, is_open
from koloda.bots.mind import MOST_PLAYERS
from koloda.bots.net import FrozenNet, Thought, weigh
from koloda.bots.search import Trial, lay_out
from koloda.bots.world import World, advance, allies, by_thumb, choices, mover, score
from koloda.engine.bits import count, has, lowest, without_lowest
from koloda.engine.chance import roll_below
from koloda.engine.jit import copy_shared, subroutine
from koloda.engine.layout import MOST_CARDS, Count
from koloda.engine.redeal import Slots, fill_all
from koloda.engine.state import NOBODY, Sight

EVALUATION = 32  # what the net's look at one move costs, in moves
NODE = 2  # and a position in the solver
_SLIP_IN = 40
_SWAPS_A_SLOT = 8


class NetTrial(Trial):
    bouts: Count  # played out before the net is asked
    solver_nodes: Count
    thumb_share: Count  # of the guesses, in hundredths, in which the others play by thumb
    # For a player by the net and one by thumb: of each card's being in each hand, and in the pack.
    odds: Annotated[Any, ctypes.c_double * MOST_CARDS * (MOST_PLAYERS + 1) * 2]


@subroutine
def guess_by_odds(trial: NetTrial, world: World, slots: Slots, style: int) -> None:
    """Deal evenly, then swap pairs of cards as often as the odds have it (Metropolis)."""
    fill_all(slots)
    odds = trial.odds[style]
    for _ in range(_SWAPS_A_SLOT * slots.size):
        one, two = roll_below(slots, slots.size), roll_below(slots, slots.size)
        a, b = slots.card_in[one], slots.card_in[two]
        if has(slots.allowed[one], b) and has(slots.allowed[two], a):
            here, there = slots.place[one], slots.place[two]
            as_is, swapped = odds[here, a] * odds[there, b], odds[here, b] * odds[there, a]
            if swapped >= as_is or roll_below(slots, 1024) * as_is < 1024 * swapped:
                slots.card_in[one], slots.card_in[two] = b, a
    lay_out(world, slots)


@subroutine
def play_on(
    trial: NetTrial,
    net: FrozenNet,
    thought: Thought,
    solver: Solver,
    world: World,
    after: World,
    sight: Sight,
    seat: int,
    last_bout: int,
    thumbs: int,
) -> float:
    """To the solver, or to the seat's first choice past `last_bout`. Nobody peeks on the way."""
    while world.turn != NOBODY:
        if not allies(world, seat) & world.playing:
            return 1.0
        if world.table == 0 and is_open(world):
            exact = exact_value(
                solver, world, lowest(allies(world, seat) & world.playing), trial.solver_nodes
            )
            if exact != UNKNOWN:
                return (1 + exact) / 2
        actions, player = choices(world), mover(world)
        if count(actions) == 1:
            action = lowest(actions)
        elif has(thumbs, player):
            action = by_thumb(world, sight, _SLIP_IN)
        else:
            action = weigh(net, thought, world, after, actions)
            if has(allies(world, seat), player) and world.rounds > last_bout:
                return float(thought.values[action])
        advance(world, action)
        trial.work += 1
    return score(world, seat)


def try_by_net(
    trial: NetTrial,
    slots: Slots,
    root: World,
    world: World,
    sight: Sight,
    after: World,
    net: FrozenNet,
    thought: Thought,
    solver: Solver,
) -> None:
    seat = mover(root)
    while trial.work < trial.most_work and trial.guesses < trial.most_guesses:
        thumbs = ~allies(root, seat) if roll_below(slots, 100) < trial.thumb_share else 0
        guess_by_odds(trial, root, slots, 1 if thumbs else 0)
        trial.guesses += 1
        before = thought.evaluations * EVALUATION + solver.nodes * NODE
        actions, last_bout = trial.actions, root.rounds + trial.bouts - 1
        while actions:
            copy_shared(world, root)
            advance(world, lowest(actions))
            points = play_on(
                trial, net, thought, solver, world, after, sight, seat, last_bout, thumbs
            )
            trial.points[lowest(actions)] += points
            actions = without_lowest(actions)
        trial.work += 1 + slots.size
        trial.work += thought.evaluations * EVALUATION + solver.nodes * NODE - before
