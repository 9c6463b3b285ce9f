"""Master's search in the Fool games: guesses that heed what players did not do, played by a net."""

from koloda.bots.endgame import UNKNOWN, Solver, exact_value, is_open
from koloda.bots.net import Net, Thought, weigh
from koloda.bots.search import Trial, lay_out
from koloda.bots.world import World, advance, allies, by_thumb, choices, mover, score
from koloda.engine.bits import count, has, lowest, without_lowest
from koloda.engine.chance import roll_below
from koloda.engine.jit import copy_shared, kernel, subroutine
from koloda.engine.layout import CardsPerCard, Count
from koloda.engine.scatter import Slots, fill, fill_all
from koloda.engine.state import NOBODY, Sight

EVALUATION = 32  # what the net's look at one move costs, in moves
NODE = 2  # and a position in the solver
_SLIP_IN = 40


class NetTrial(Trial):
    possible: CardsPerCard  # by slot: what the view allows, hints aside
    bouts: Count  # played out before the net is asked
    solver_nodes: Count
    trust_unlikely: Count  # in hundredths
    trust_doubtful: Count
    thumb_share: Count  # of the guesses, in hundredths, in which the others play by thumb


@kernel
def guess_with_hints(trial: NetTrial, world: World, slots: Slots) -> None:
    unused = slots.cards
    for slot in range(slots.size):
        likely, seat = trial.possible[slot], slots.place[slot]
        if seat < world.players and roll_below(slots, 100) < trial.trust_unlikely:
            likely &= ~world.unlikely[seat]
        if seat < world.players and roll_below(slots, 100) < trial.trust_doubtful:
            likely &= ~world.doubtful[seat]
        slots.allowed[slot] = likely if likely & unused else trial.possible[slot]
        unused = fill(slots, slot, unused)
    if unused:  # the hints cannot all be right
        for slot in range(slots.size):
            slots.allowed[slot] = trial.possible[slot]
        fill_all(slots)
    lay_out(world, slots)


@subroutine
def play_on(
    trial: NetTrial,
    net: Net,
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
    net: Net,
    thought: Thought,
    solver: Solver,
) -> None:
    """It starts by leaving the net's own opinion of each move in `thought.values`."""
    seat = mover(root)
    if trial.most_guesses == 0:
        weigh(net, thought, root, after, trial.actions)
    while trial.work < trial.most_work and trial.guesses < trial.most_guesses:
        guess_with_hints(trial, root, slots)
        trial.guesses += 1
        thumbs = ~allies(root, seat) if roll_below(slots, 100) < trial.thumb_share else 0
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
        trial.work += 1 + thought.evaluations * EVALUATION + solver.nodes * NODE - before
