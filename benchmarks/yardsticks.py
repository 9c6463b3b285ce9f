"""Four opponents to measure master by, for two-player Podkidnoy. No net was trained against them.

From this folder: koloda arena podkidnoy master yardsticks:Sampler
"""

import ctypes
import math
import random
from typing import Annotated, Any

from koloda.bots.decision import Decision
from koloda.bots.search.playouts import guess
from koloda.bots.search.world import advance, choices, mover, score
from koloda.bots.solver.kernel import TABLE_BITS, UNKNOWN, WIN, Solver
from koloda.bots.solver.moves import value_after
from koloda.cards import bits_of
from koloda.engine.bits import ALL_CARDS, bit, count, lowest, whole_suit
from koloda.engine.chance import any_of
from koloda.engine.interface import move_for, sight_of
from koloda.engine.jit import copy_shared, kernel, subroutine
from koloda.engine.layout import Count, duplicate, large_blank
from koloda.engine.state import NOBODY
from koloda.games.fool.kernel import DEFEND, LEAD, TAKE
from koloda.games.podkidnoy.kernel import PASS

SAMPLES = 128
ITERATIONS = 3_000
EXPLORATION = 0.7
SOLVER_POSITIONS = 2_000_000  # for each move tried


@kernel
def lowest_move(table, actions):
    """The lowest card, trumps last. It always beats, and saves trumps while there is a pack."""
    cards = actions & ALL_CARDS
    plain = cards & ~whole_suit(table.trump)
    if plain:
        return lowest(plain)
    if cards and (table.phase in (LEAD, DEFEND) or table.pack == 0):
        return lowest(cards)
    return TAKE if table.phase == DEFEND else PASS


@subroutine
def play_out(world):
    while world.turn != NOBODY:
        advance(world, lowest_move(world, choices(world)))


def per_node(kind):
    return Annotated[Any, kind * (ITERATIONS + 1)]


class Tree:
    """Node 0 is the root. A node's children are a chain, from `child` along `sibling`."""

    size: Count
    child: per_node(ctypes.c_int32)
    sibling: per_node(ctypes.c_int32)
    parent: per_node(ctypes.c_int32)
    action: per_node(ctypes.c_int32)
    seat: per_node(ctypes.c_int32)
    visits: per_node(ctypes.c_int32)
    offered: per_node(ctypes.c_int32)
    points: per_node(ctypes.c_double)


def sample_moves(tree, slots, root, world):
    for _ in range(SAMPLES):
        guess(root, slots)
        actions = choices(root)
        while actions:
            action = lowest(actions)
            copy_shared(world, root)
            advance(world, action)
            play_out(world)
            tree.points[action] += score(world, root.turn)
            actions &= ~bit(action)


@kernel
def descend(tree, node, world):
    """The child to follow, which is a new one while any legal move is untried."""
    untried = choices(world)
    best, most = 0, -1.0
    child = tree.child[node]
    while child:
        if untried & bit(tree.action[child]):
            untried &= ~bit(tree.action[child])
            tree.offered[child] += 1
            visits = tree.visits[child]
            bonus = EXPLORATION * math.sqrt(math.log(tree.offered[child]) / visits)
            if tree.points[child] / visits + bonus > most:
                best, most = child, tree.points[child] / visits + bonus
        child = tree.sibling[child]
    if count(untried) == 0:
        return best
    tree.size += 1
    new = tree.size
    tree.action[new], tree.seat[new], tree.offered[new] = any_of(world, untried), mover(world), 1
    tree.parent[new], tree.sibling[new], tree.child[node] = node, tree.child[node], new
    return new


def grow_tree(tree, slots, root, world):
    """Single-observer information-set Monte Carlo tree search."""
    for _ in range(ITERATIONS):
        guess(root, slots)
        copy_shared(world, root)
        node = 0
        while world.turn != NOBODY and (node == 0 or tree.visits[node]):
            node = descend(tree, node, world)
            advance(world, tree.action[node])
        play_out(world)
        while node:
            tree.visits[node] += 1
            tree.points[node] += score(world, tree.seat[node])
            node = tree.parent[node]


class Lowest:
    def __init__(self, seed=0):
        self.random = random.Random(seed)

    def choose(self, view):
        return move_for(view, lowest_move(sight_of(view), sight_of(view).legal))


SOLVER = large_blank(Solver)  # apart from master's, and kept through a game
SOLVER.table_bits = TABLE_BITS


class LowestSolver(Lowest):
    """Exact once the pack is empty. Of equal moves it plays the one it would have anyway."""

    def __init__(self, seed=0):
        super().__init__(seed)
        SOLVER.salt += 1

    def choose(self, view):
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        if view.table["pack"]:
            return self.before_the_ending(view)
        decision, legal, values = Decision(view, 0, 0, None), sight_of(view).legal, {}
        while legal and WIN not in values.values():
            action = lowest_move(sight_of(view), legal)
            legal &= ~bit(action)
            world = duplicate(decision.root)
            value = decision.call(value_after, SOLVER, world, action, SOLVER_POSITIONS)
            values[action] = -0.5 if value == UNKNOWN else value  # better than a proved loss
        return move_for(view, max(values, key=values.get))

    def before_the_ending(self, view):
        return Lowest.choose(self, view)

    def search(self, function, view):
        decision, tree = Decision(view, self.random.getrandbits(256), 0, None), large_blank(Tree)
        decision.call(function, tree, decision.slots, decision.root, decision.world)
        return tree


class Sampler(LowestSolver):
    def before_the_ending(self, view):
        tree = self.search(sample_moves, view)
        action = max(bits_of(sight_of(view).legal), key=lambda action: tree.points[action])
        return move_for(view, action)


class TreeSearch(LowestSolver):
    def before_the_ending(self, view):
        tree = self.search(grow_tree, view)
        children = [node for node in range(1, tree.size + 1) if tree.parent[node] == 0]
        action = tree.action[max(children, key=lambda node: tree.visits[node])]
        return move_for(view, action)
