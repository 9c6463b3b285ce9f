import asyncio
import threading

from table.bench import Bench
from table.memory import Compiler

from koloda.server import bots
from koloda.server.bots import LONGEST_QUEUE, THREADS, BotPool
from koloda.table.core.commands import AskBot
from koloda.table.runtime import bots as table_bots
from koloda.table.runtime.bots import SearchBudget


def against(level):
    return Bench("podkidnoy", people=1, players=2, start=True, level=level).state


def test_the_longer_the_queue_the_less_bots_think_and_past_its_end_they_do_not_wait(monkeypatch):
    pool, go_on, budgets, ask = BotPool(Compiler()), threading.Event(), [], AskBot(1, "turn")

    def choose(state, ask, budget):
        if state.deal.seats[1].level == "casual":
            return budget
        if not budget.no_search:
            go_on.wait(30)
        return budgets.append(budget)

    async def crowd():
        asking = [pool.choose(against("master"), ask) for _ in range(LONGEST_QUEUE + 5)]
        asking = asyncio.gather(*asking)
        await asyncio.sleep(0.01)
        assert (pool.waiting, budgets) == (LONGEST_QUEUE, [SearchBudget(no_search=True)] * 5)
        assert await pool.choose(against("casual"), ask) == SearchBudget()
        go_on.set()
        await asking
        await pool.choose(against("master"), ask)

    monkeypatch.setattr(bots, "choose", choose)
    asyncio.run(crowd())
    shares = [budget.seconds for budget in budgets if budget.seconds]
    assert min(shares) < 0.01
    assert sum(shares) < 0.5 * THREADS
    assert (budgets[-1], pool.waiting, pool.hurried) == (SearchBudget(), 0, len(shares) + 5)


def test_a_bot_on_a_small_budget_searches_less_or_not_at_all(monkeypatch):
    monkeypatch.setattr(table_bots, "bot", lambda level, seed, seconds: (level, seconds))
    assert SearchBudget().bot("master", 1) == ("master", None)
    assert SearchBudget(seconds=0.01).bot("master", 1) == ("master", 0.01)
    none = SearchBudget(no_search=True)
    levels = [none.bot(level, 1)[0] for level in ("novice", "expert", "master")]
    assert levels == ["novice", "casual", "casual"]
