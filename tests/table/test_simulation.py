"""The short form of `benchmarks/faults.py --simulate`, and bugs planted for its checks to catch."""

import asyncio
from contextlib import suppress

import pytest
from faults.simulation import KINDS, simulate
from table.memory import Bots, MemoryStore

from koloda.table.core import playing, requests, waiting
from koloda.table.errors import StoreError
from koloda.table.protocol.requests import Move
from koloda.table.runtime import table as runtime
from koloda.table.views import reader
from koloda.table.views.reader import Reader


def test_no_fault_loses_doubles_or_leaks_a_move_or_hangs_a_table():
    report = simulate(faults=300, seed=1)
    assert (report["complaints"], sorted(report["kinds"])) == ([], sorted(KINDS))
    assert report["faults"] > 290 and report["acknowledged"] > 500 and report["sent_again"] > 20


def test_a_seed_repeats_its_run():
    assert simulate(20, seed=2, tables=1) == simulate(20, seed=2, tables=1)


def lost_write(monkeypatch):
    """A message is acknowledged though its write failed."""

    async def obey(*arguments, really=runtime.Table.obey):
        with suppress(StoreError):
            await really(*arguments)

    monkeypatch.setattr(runtime.Table, "obey", obey)


def doubled_move(monkeypatch):
    """A second move of the same seat is made for one message."""

    def move(draft, who, seat, message):
        playing.move(draft, who, seat, message)
        if draft.made and (more := [m for m in draft.game.view(seat).legal_moves() if m.card]):
            waiting.play(draft, seat, more[0])

    monkeypatch.setitem(requests._FOR_A_SEAT, Move, move)


def forgotten_receipt(monkeypatch):
    """A message that is sent again counts again."""

    def write(store, change, really=MemoryStore.write):
        store._receipts.clear()
        really(store, change)

    monkeypatch.setattr(MemoryStore, "write", write)


def leaked_card(monkeypatch):
    """A headline names a card of another hand."""

    def play(reader, state, *more, really=Reader._play):
        shown = really(reader, state, *more)
        shown.headline += " " + " ".join(state.game.hands[0][:1])
        return shown

    monkeypatch.setattr(Reader, "_play", play)


def shown_too_soon(monkeypatch):
    async def store(table, change, really=runtime.Table._store):
        for connection in table.connections:
            connection.send(connection.reader.show(change.state, 0))
        await really(table, change)

    monkeypatch.setattr(runtime.Table, "_store", store)


def stale_view(monkeypatch):
    """A difference leaves out the discard."""

    def seen(deal, view, whole, really=reader._seen):
        return {k: v for k, v in really(deal, view, whole).items() if k != "discard" or whole}

    monkeypatch.setattr(reader, "_seen", seen)


def idle_bot(monkeypatch):
    async def choose(*_):
        await asyncio.Event().wait()

    monkeypatch.setattr(Bots, "choose", choose)


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (lost_write, "acknowledged and lost"),
        (doubled_move, "played more often than it was sent"),
        (forgotten_receipt, "counted more than once"),
        (leaked_card, "a hidden card was named"),
        (shown_too_soon, "shown before it was stored"),
        (stale_view, "not that of the stored deal"),
        (idle_bot, "a table hung"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_each_check_catches_its_own_bug(monkeypatch, plant, complaint):
    plant(monkeypatch)
    runs = (simulate(40, seed=seed, tables=1) for seed in range(3, 9))
    assert any(complaint in said for run in runs for said in run["complaints"])
