"""Write down every move of games between `random` and `casual` bots, one game after another."""

from koloda.engine.bits import bit, has, lowest
from koloda.engine.chance import Dice, warm_up
from koloda.engine.jit import copy_shared, kernel
from koloda.engine.notes import Notebook
from koloda.engine.state import NOBODY, Public
from koloda.lab.batch.kernel import Address, Job, Row, bots_action, deal_next, listen
from koloda.lab.encoding.kernel import Plan, numbered, payoff
from koloda.lab.encoding.known_cards import KnownCards
from koloda.lab.playouts import Total
from koloda.lab.pointers import address_of, call, copy_bytes, put_int64

NUMBERS = ("game", "move", "seat", "action", "result")  # of each move, in this order


class Transcript:
    games: Total  # to play in all
    casual: Total  # the seats that play by rules of thumb
    moves: Total  # made in the present game
    losers: Total  # of the present game
    room: Total  # for moves, in the job's arrays and in `numbers`
    numbers: Address


@kernel
def seed_bots(bots_dice: Dice, seeded: Dice, deal: int) -> None:
    copy_shared(bots_dice, seeded)
    bots_dice.dice_a = deal
    warm_up(bots_dice)


@kernel
def make_move(job: Job, transcript: Transcript, row: Row, table: Public, bots_dice: Dice) -> int:
    state, seat = address_of(table), table.turn
    casually = has(transcript.casual, seat)
    action = bots_action(job, state, seat, row.legal, casually, job.sights, bots_dice)
    row.legal = call(job.step, (state, seat, action))
    return action


def transcribe(
    job: Job,
    transcript: Transcript,
    row: Row,
    known_cards: KnownCards,
    plan: Plan,
    seeded: Dice,
    bots_dice: Dice,
    table: Public,
    dice: Dice,
    book: Notebook,
) -> int:
    """Go on from the last call, and give the number of moves written.

    A game is played twice, first for its result, so that no move has to wait in memory for it.
    """
    state = address_of(table)
    for n in range(transcript.room):
        while table.turn == NOBODY:
            if row.deal + 1 == transcript.games:
                return n
            deal_next(job, row, known_cards, table, dice, book)
            listen(known_cards, book)
            copy_bytes(job.states, state, job.state_size)
            legal = row.legal
            seed_bots(bots_dice, seeded, row.deal)
            while table.turn != NOBODY:
                make_move(job, transcript, row, table, bots_dice)
            transcript.moves, transcript.losers, row.legal = 0, table.losers, legal
            copy_bytes(state, job.states, job.state_size)
            seed_bots(bots_dice, seeded, row.deal)
        seat, out = table.turn, transcript.numbers + 8 * len(NUMBERS) * n
        call(job.look, (job.sights, state, seat))
        observation, mask = job.observations + n * plan.width, job.masks + n * plan.actions
        call(job.encode, (plan, 1, job.sights, known_cards, observation, mask))
        action = make_move(job, transcript, row, table, bots_dice)
        listen(known_cards, book)
        transcript.moves += 1
        put_int64(out, row.deal)
        put_int64(out + 8, transcript.moves)
        put_int64(out + 16, seat)
        put_int64(out + 24, lowest(numbered(bit(action), job.cards)))
        put_int64(out + 32, payoff(transcript.losers, seat))
    return transcript.room
