import asyncio
import threading
from unittest import mock

from table.bench import Bench

from koloda.table import draft as drafts
from koloda.table.autoplay import Step
from koloda.table.draft import Draft, Haste
from koloda.table.thinking import LONGEST_LINE, THREADS, Thinkers


def against(level):
    bench = Bench("podkidnoy", people=1, players=2, start=True, level=level)
    return Draft(bench.state)


def test_the_longer_the_line_the_less_bots_think_and_past_its_end_they_do_not_wait():
    thinkers, go_on, hastes = Thinkers(), threading.Event(), []

    def think(draft):
        if not draft.haste.no_search:
            go_on.wait(30)
        hastes.append(draft.haste)

    async def crowd():
        step, kernels = Step(0, think, by_bots=True), mock.AsyncMock()
        taking = [thinkers.take(step, against("master"), kernels) for _ in range(LONGEST_LINE + 5)]
        taking = asyncio.gather(*taking)
        await asyncio.sleep(0.01)
        assert (thinkers.waiting, hastes) == (LONGEST_LINE, [Haste(no_search=True)] * 5)
        await thinkers.take(Step(0, taken.append, by_bots=True), against("casual"), kernels)
        go_on.set()
        await taking
        await thinkers.take(step, against("master"), kernels)

    taken = []
    asyncio.run(crowd())
    assert [draft.haste for draft in taken] == [Haste()]
    shares = [haste.seconds for haste in hastes if haste.seconds]
    assert min(shares) < 0.01
    assert sum(shares) < 0.5 * THREADS
    assert (hastes[-1], thinkers.waiting, thinkers.hurried) == (Haste(), 0, len(shares) + 5)


def test_a_bot_in_haste_searches_less_or_not_at_all(monkeypatch):
    monkeypatch.setattr(drafts, "bot", lambda level, seed, seconds: (level, seconds))
    assert Haste().bot("master", 1) == ("master", None)
    assert Haste(seconds=0.01).bot("master", 1) == ("master", 0.01)
    levels = [Haste(no_search=True).bot(level, 1)[0] for level in ("novice", "expert", "master")]
    assert levels == ["novice", "casual", "casual"]
