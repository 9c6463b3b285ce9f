"""Make an agent's move in each of many games, and then its opponents' moves."""

from koloda.engine.bits import bit, has
from koloda.engine.chance import Dice
from koloda.engine.jit import kernel
from koloda.engine.notes import Notebook
from koloda.engine.state import NOBODY, Public, finish
from koloda.lab.batch.kernel import (
    NO_ROW,
    ROW,
    SIGHTS,
    Address,
    Job,
    Row,
    bots_action,
    deal_next,
    fetch,
    listen,
)
from koloda.lab.encoding.kernel import Plan, kernel_action, numbered, payoff
from koloda.lab.encoding.known_cards import KnownCards, known_cards_size
from koloda.lab.playouts import Total
from koloda.lab.pointers import (
    address_of,
    call,
    copy_bytes,
    further,
    int64_at,
    put_byte,
    put_float32,
    put_int64,
)

_FORFEIT = -1


class Seating:
    """A *place* is a seat counted clockwise from the agent, whose own is 0."""

    seat: Total  # the agent's; with NOBODY it goes round with the deals
    asked: Total  # the places whose actions the caller gives
    casual: Total  # of the others, those that play by rules of thumb

    # One call's. The arrays of the job have an entry for each chosen row.
    chosen: Address
    count: Total
    forfeits: Address  # if given, an illegal action loses its game, and is marked here


@kernel
def place_of(row: Row, table: Public) -> int:
    return table.turn - row.agent + table.players * (table.turn < row.agent)


@kernel
def read_actions(job: Job, seating: Seating, rows: Row, actions: int) -> int:
    """The first that is refused, if any is. That of a game that is over is not read."""
    for n in range(seating.count):
        row = further(rows, int64_at(seating.chosen + 8 * n) * ROW)
        action = int64_at(job.actions + 8 * n)
        if row.turn == NOBODY:
            continue
        if not 0 <= action < actions:
            return n
        if has(numbered(row.legal, job.cards), action):
            row.action = kernel_action(action, job.cards)
        elif seating.forfeits:
            row.action = _FORFEIT
        else:
            return n
    return NO_ROW


def play_until_asked(
    job: Job,
    seating: Seating,
    rows: Row,
    all_known: KnownCards,
    shown: KnownCards,
    plan: Plan,
    bots_dice: Dice,
    table: Public,
    dice: Dice,
    book: Notebook,
) -> int:
    """Each game goes on to an asked place's turn, or to its end. `turns` gets that place.

    One that was over is dealt again, as is one that ends before the agent has moved.
    """
    refused = read_actions(job, seating, rows, plan.actions) if job.actions else NO_ROW
    if refused != NO_ROW:
        return refused
    state, known_stride = address_of(table), known_cards_size(plan.players)
    for first in range(0, seating.count, SIGHTS):
        count = min(SIGHTS, seating.count - first)
        for n in range(first, first + count):
            at, sight = int64_at(seating.chosen + 8 * n), job.sights + (n - first) * plan.sight_size
            row, known_cards = further(rows, at * ROW), further(all_known, at * known_stride)
            kept = job.states + at * job.state_size
            fetch(kept + 2 * job.state_size, job.state_size)
            fetch(job.observations + n * plan.width, plan.width)
            copy_bytes(state, kept, job.state_size)
            row.agent_moved = table.turn != NOBODY and (row.agent_moved or table.turn == row.agent)
            if table.turn != NOBODY and row.action == _FORFEIT:
                finish(table, bit(row.agent))
                put_byte(seating.forfeits + n, 1)
            elif table.turn != NOBODY:
                row.legal = call(job.step, (state, table.turn, row.action))
                listen(known_cards, book)
            while True:
                if table.turn == NOBODY:
                    if row.agent_moved:
                        break
                    deal_next(job, row, known_cards, table, dice, book)
                    row.agent = row.deal % table.players if seating.seat == NOBODY else seating.seat
                elif has(seating.asked, place_of(row, table)):
                    break
                else:
                    turn, casually = table.turn, has(seating.casual, place_of(row, table))
                    action = bots_action(job, state, turn, row.legal, casually, sight, bots_dice)
                    row.legal = call(job.step, (state, turn, action))
                listen(known_cards, book)
            copy_bytes(kept, state, job.state_size)
            row.turn, over = table.turn, table.turn == NOBODY
            put_int64(job.turns + 8 * n, NOBODY if over else place_of(row, table))
            put_float32(job.rewards + 4 * n, payoff(table.losers, row.agent) * over)
            call(job.look, (sight, state, row.agent if over else row.turn))
            heard = address_of(shown) + (n - first) * known_stride
            copy_bytes(heard, address_of(known_cards), known_stride)
        out, masks = job.observations + first * plan.width, job.masks + first * plan.actions
        call(job.encode, (plan, count, job.sights, shown, out, masks))
    return NO_ROW
