"""Make a move in each of many games.

These kernels know no game. They call the code that a `Game` runs, by its address, which costs a
few nanoseconds a move and saves compiling every game again.
"""

import ctypes

from koloda.engine.chance import Dice, any_of
from koloda.engine.dispatch import SHUFFLED
from koloda.engine.jit import kernel
from koloda.engine.layout import Actions, Seat, Seats, Small, structure
from koloda.engine.notes import Notebook
from koloda.engine.state import NOBODY, Public
from koloda.lab.encoding.kernel import Plan
from koloda.lab.encoding.recall import Recall, forget, hear, recall_size
from koloda.lab.playouts import Total
from koloda.lab.raw import address_of, call, copy_bytes, further, prefetch

Address = Total
_CACHE_LINE = 64


class Row:
    """What Python and the kernel tell each other of one game."""

    legal: Actions
    deal: Total  # its number, which with the table's seed gives all its chance
    losers: Seats  # of the game that has just ended
    done: Small
    turn: Seat
    action: Small


_ROW = ctypes.sizeof(structure(Row))


class Job:
    size: Total
    playing: Total  # whether to make the rows' actions, or only to look
    state_size: Total  # without a notebook: the games take turns with one
    states: Address
    undealt: Address
    sight: Address
    observations: Address
    masks: Address

    # Compiled code
    start: Address
    step: Address
    look: Address
    advise: Address
    encode: Address


@kernel
def listen(recall: Recall, book: Notebook) -> None:
    for n in range(book.notes):
        seat, other = book.note_seat[n], book.note_other[n]
        hear(recall, book.note_kind[n], seat, other, book.note_cards[n], book.note_seen[n])


@kernel
def fetch_ahead(row: int, size: int) -> None:
    """The row after next: a batch is too large for the processor's near caches."""
    for line in range(row + 2 * size, row + 3 * size, _CACHE_LINE):
        prefetch(line)


def advance(
    job: Job, rows: Row, recalls: Recall, plan: Plan, table: Public, dice: Dice, book: Notebook
) -> None:
    """`table`, `dice` and `book` are parts of one state, into which each game is copied in turn.

    A game that is over gives way to the next deal that has a move in it.
    """
    state = address_of(table)
    for n in range(job.size):
        row, recall = further(rows, n * _ROW), further(recalls, n * recall_size(plan.players))
        kept = job.states + n * job.state_size
        observation, mask = job.observations + n * plan.width, job.masks + n * plan.actions
        fetch_ahead(kept, job.state_size)
        fetch_ahead(observation, plan.width)
        copy_bytes(state, kept, job.state_size)
        book.notes = 0
        if job.playing:
            row.legal = call(job.step, (state, table.turn, row.action))
        row.done, row.losers = job.playing and table.turn == NOBODY, table.losers
        while table.turn == NOBODY:
            copy_bytes(state, job.undealt, job.state_size)
            forget(recall, table.players)
            row.deal += job.size
            dice.dice_a, book.notes = row.deal, 0
            row.legal = call(job.start, (state, SHUFFLED))
        listen(recall, book)
        copy_bytes(kept, state, job.state_size)
        row.turn = table.turn
        call(job.look, (job.sight, state, row.turn))
        call(job.encode, (plan, job.sight, recall, observation, mask))


def choose(job: Job, rows: Row, dice: Dice, casually: int) -> None:
    for n in range(job.size):
        row = further(rows, n * _ROW)
        if casually:
            call(job.look, (job.sight, job.states + n * job.state_size, row.turn))
            row.action = call(job.advise, (job.sight,))
        else:
            row.action = any_of(dice, row.legal)
