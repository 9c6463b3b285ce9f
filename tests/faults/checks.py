"""Compare what the clients sent and saw with what is stored. Each check yields its complaints."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from secrecy import seen_by

import koloda
from koloda.table import fair


@dataclass
class Replayed:
    id: str
    recorded: object
    games: list = field(default_factory=list)  # after each number of moves
    played: Counter = field(default_factory=Counter)  # by round, seat and move
    returned: set = field(default_factory=set)  # seat and move


def check(rows, changes, table):
    """`rows` are the table's stored deals, and `changes` its stored changes, in order."""
    if not all(row.record for row in rows):
        yield "a deal did not end"
        return
    deals = {}
    for row in rows:
        deals[row.number] = Replayed(row.id, koloda.load(row.record))
        yield from _replays([c for c in changes if c.deal_id == row.id], deals[row.number])
    counted = Counter(change.receipt for change in changes if change.receipt)
    yield from (f"counted more than once: {key}" for key, times in counted.items() if times > 1)
    for player in table.players:
        yield from _answers_were_true(player, counted)
        yield from _moves_counted_once(player, deals, clocked=bool(table.asked.get("clock")))
        yield from _saw_what_is_stored(player, {deal.id: deal for deal in deals.values()})
    yield from _end_the_same(table, deals, counted)


def _holder(player):
    return hashlib.sha256(player.token.encode()).hexdigest()


def _replays(changes, replayed):
    recorded = replayed.recorded
    if not all(fair.check(recorded).values()):
        yield f"deal {replayed.id} is not fair"
    options = {"seed": recorded.seed, "dealer": recorded.dealer, **recorded.options}
    game = koloda.new(recorded.name, recorded.players, **options)
    game.view(None)  # so that the copies share the work of taking notes
    replayed.games.append(game.copy())
    for landed in changes:
        for seat, move in landed.moves:
            replayed.played[game.round, seat, move] += 1
            game.play(move, seat)
            game.view(seat)
            replayed.games.append(game.copy())
        for seat, back in landed.returned.items():
            replayed.returned |= {(int(seat), move) for move in back}
    if game.moves != recorded.moves or game.result is None:
        yield f"deal {replayed.id} does not replay to its record"


def _answers_were_true(player, counted):
    for message_id, sent in player.sent.items():
        stored = (_holder(player), message_id) in counted
        if sent.acknowledged and not stored:
            yield f"acknowledged and lost: {sent}"
        if sent.refused and stored:
            yield f"refused and stored: {sent}"
        if "ack" in sent.answers[:-1] and sent.answers[-1] not in ("ack", "unavailable"):
            yield f"acknowledged and then refused: {sent}"


def _moves_counted_once(player, deals, clocked):
    """Passes are left out, since the table makes them too; and so does a clock with any move."""
    allowed, seats = Counter(), {}
    for sent in player.sent.values():
        message = sent.message
        if message["type"] != "move" or message["moves"] == ["pass"] or sent.refused:
            continue
        deal, key = deals[message["deal"]], (message["round"], sent.seat, message["moves"][0])
        allowed[deal.id, key] += 1
        seats[deal.id] = sent.seat
        if sent.acknowledged and not (deal.played[key] or key[1:] in deal.returned):
            yield f"acknowledged and never played: {sent}"
    for deal in () if clocked else deals.values():
        for key, times in deal.played.items():
            if key[1] == seats.get(deal.id) and key[2] != "pass" and times > allowed[deal.id, key]:
                yield f"played more often than it was sent: {key}"


def _saw_what_is_stored(player, deals):
    for before, after in pairwise(player.versions):
        if after[0] < before[0]:
            yield f"a client was taken back from version {before} to {after}"
    seen = {key: seen_by(key[1], deals[key[0]].recorded) for key in {k[:2] for k in player.named}}
    for (deal, seat, move), cards in player.named.items():
        if hidden := cards - seen[deal, seat][move]:
            yield f"a hidden card was named after move {move}: {hidden}"
    for (deal, move), views in player.views.items():
        for view in map(json.loads, views):
            real = deals[deal].games[move].view(view["seat"]).to_dict()
            if view not in (real, real | {"known": None}):  # as a difference may have it
                yield f"a view after move {move} is not that of the stored deal"
    for (deal, seat, first, last), tellings in player.events.items():
        events = [event.to_dict() for event in deals[deal].games[last].view(seat).events(first)]
        if tellings != {json.dumps(events)}:
            yield f"the events of moves {first} to {last} are not those of the stored deal"


def _end_the_same(table, deals, counted):
    states = [player.state for player in table.players]
    ends = [
        (s["version"], s["table"]["deals"], s["deal"]["id"], s["deal"]["proof"]) for s in states
    ]
    if ends != ends[:1] * len(ends) or ends[0][1] != len(deals):
        yield f"the clients do not end alike, after {len(deals)} deals: {ends}"
    host = table.players[0]
    swaps = [key for key, sent in host.sent.items() if sent.message["type"] == "swap_seats"]
    if host.state["you"]["seats"] != [sum((_holder(host), key) in counted for key in swaps) % 2]:
        yield "a change of seats was lost or doubled"
