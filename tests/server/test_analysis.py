"""The queue in which hints, solutions and reviews wait."""

import asyncio
import threading

import pytest

from koloda.server.analysis import Analysis
from koloda.table.errors import Refusal


class Held:
    """Work that reports until it is let go."""

    def __init__(self):
        self.begun, self.go, self.ended = (threading.Event() for _ in range(3))
        self.runs = 0

    def __call__(self, report=lambda *_: None):
        self.runs += 1
        self.begun.set()
        try:
            while not self.go.wait(0.005):
                report(1, 2)
            return "done"
        finally:
            self.ended.set()


async def happens(event):
    assert await asyncio.to_thread(event.wait, 10)


def scene(play):
    async def run():
        analysis = Analysis(questions=2, reviews=2)
        try:
            await asyncio.wait_for(play(analysis), 20)
        finally:
            analysis.close()

    return lambda: asyncio.run(run())


def ignore(*_):
    pass


@scene
async def test_a_question_asked_together_or_again_is_worked_out_once(analysis):
    work = Held()
    both = asyncio.gather(analysis.answer("q", work), analysis.answer("q", work))
    await happens(work.begun)
    work.go.set()
    assert [*await both, await analysis.answer("q", work)] == ["done"] * 3
    assert (work.runs, analysis.waiting) == (1, (0, 0))


@scene
async def test_only_the_latest_answers_are_kept(analysis):
    for number in range(300):
        await analysis.answer(number, lambda: "old")
    assert await analysis.answer(299, lambda: "new") == "old"
    assert await analysis.answer(0, lambda: "new") == "new"


@scene
async def test_a_hint_does_not_wait_for_a_review_which_reports_its_progress(analysis):
    work, heard = Held(), asyncio.Queue()
    review = asyncio.create_task(
        analysis.answer_slowly("r", work, lambda *step: heard.put_nowait(step))
    )
    assert await heard.get() == (1, 2)
    assert await analysis.answer("hint", lambda: "7H") == "7H"
    assert not review.done()
    work.go.set()
    assert await review == "done"


@scene
async def test_a_full_line_refuses_and_one_who_leaves_it_makes_room(analysis):
    first, second = Held(), Held()
    running = asyncio.create_task(analysis.answer(1, first))
    waiting = asyncio.create_task(analysis.answer(2, second))
    await happens(first.begun)
    with pytest.raises(Refusal) as refused:
        await analysis.answer(3, lambda: 3)
    assert refused.value.to_dict("en")["code"] == "unavailable"
    assert "занят" in refused.value.to_dict("ru")["text"]
    waiting.cancel()
    await asyncio.wait([waiting])
    third = asyncio.create_task(analysis.answer(3, lambda: 3))
    await asyncio.sleep(0)
    first.go.set()
    assert (await running, await third, second.runs) == ("done", 3, 0)


@scene
async def test_a_review_stops_when_its_last_asker_has_gone(analysis):
    work = Held()
    one, other = (asyncio.create_task(analysis.answer_slowly("r", work, ignore)) for _ in range(2))
    await happens(work.begun)
    one.cancel()
    await asyncio.wait([one])
    assert analysis.waiting == (0, 1)
    other.cancel()
    await happens(work.ended)
    assert analysis.waiting == (0, 0)
    assert await analysis.answer_slowly("r", lambda _: "afresh", ignore) == "afresh"


@scene
async def test_a_failure_reaches_the_asker_and_is_not_remembered(analysis):
    with pytest.raises(ZeroDivisionError):
        await analysis.answer("q", lambda: 1 / 0)
    assert await analysis.answer("q", lambda: 1) == 1
