"""The routes of docs/protocol.md and docs/study.md that need the engine or the store.

The coach is imported where it is used, so that a first hand does not wait for it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import monotonic

import koloda
from koloda.errors import KolodaError
from koloda.offline.club import Club
from koloda.offline.store import BrowserStore, Record, as_text
from koloda.offline.tables import ME, Engine, Tables
from koloda.table import ids
from koloda.table.core import coaching
from koloda.table.core.commands import Store
from koloda.table.core.requests import new_table
from koloda.table.errors import Refusal
from koloda.table.protocol import LARGEST_UPLOAD, codec, requests
from koloda.table.protocol.fields import Id
from koloda.table.runtime.table import fresh
from koloda.table.views import history
from koloda.table.views.frame import listed
from koloda.table.views.reader import Reader

_COACH = "master"
_TICK = 0.1  # seconds between a review's lines


@dataclass(frozen=True)
class Call:
    store: BrowserStore
    engine: Engine
    tables: Tables
    club: Club
    query: dict[str, str]
    lang: str
    body: bytes
    send_line: Callable[[str], object]


# A handler gives its JSON; or a status, a content type and a body.
Handler = Callable[..., Awaitable[object]]
ROUTES: dict[str, Handler] = {}


def route(pattern: str) -> Callable[[Handler], Handler]:
    """A handler gets each `*` of the pattern as an argument."""
    return lambda handler: ROUTES.setdefault(pattern.replace("*", "([^/]+)"), handler)


@route("POST api/tables")
async def open_table(call: Call) -> object:
    sent, start = codec.parse(_upload(call)), None
    if "from" in sent:
        practice = codec.read(sent, requests.NewPractice)
        point = coaching.point_of(practice)
        if isinstance(point, requests.FromDeal):
            record = (await _stored(call, point.deal)).text
        else:
            record = point.record
            await _prepare_any(call)
        start = coaching.start_from(record, point.after, point.seat)
        asked = coaching.table_for(practice, start)
    else:
        asked = codec.read(sent, requests.NewTable)
    state = new_table(ids.new_id(), ME, asked, fresh(), start)
    await call.store.save(Store(None, state))
    return 201, "application/json", codec.encode({"id": state.id})


@route("GET api/tables")
async def my_tables(call: Call) -> object:
    found = await call.store.tables_of(ME)
    return {"tables": [listed(state, updated, ME, call.lang) for state, updated in found]}


@route("DELETE api/tables/*")
async def leave_table(call: Call, table_id: str) -> object:
    async with call.tables.visit(table_id) as table:
        await table.refresh()
        if ME in table.state.lobby.members:
            await table.obey(Reader(ME), requests.Leave(Id(ids.new_id())))
    return {}


@route("GET api/tables/*/deals")
async def past_deals(call: Call, table_id: str) -> object:
    from koloda.study.queries import number_in

    before = number_in(call.query, "before", history.LATEST)
    if await call.store.load(table_id) is None:
        raise Refusal("not_found", "no_table")
    return history.page(await call.store.ended_deals(table_id, before), [ME], call.lang)


@route("POST api/tables/*/hint")
async def hint(call: Call, table_id: str) -> object:
    async with call.tables.visit(table_id) as table:
        await table.load_cards()
        await table.refresh()
        deal, view = table.state.deal, coaching.view_for_hint(table.state, ME)
    assert deal is not None
    await call.engine.prepare(deal.game, _COACH)
    return {"deal": deal.id, "at": view.move} | koloda.hint(view).to_dict(call.lang)


@route("GET api/records/*")
async def record(call: Call, deal: str) -> object:
    return 200, "application/toml; charset=utf-8", (await _stored(call, deal)).text.encode()


@route("GET api/records/*/proof")
async def proof(call: Call, deal: str) -> object:
    return history.proof_in((await _stored(call, deal)).text)


@route("GET api/lessons/*")
async def lesson(call: Call, game: str) -> object:
    from koloda.coach import lessons

    try:
        name = lessons.named(game)
    except KolodaError as error:
        raise Refusal("not_found", error) from None
    await call.engine.prepare(lessons.game_of(name))
    return lessons.lesson(name, call.lang)


@route("GET api/replays/*")
@route("POST api/replays")
async def replay(call: Call, deal: str | None = None) -> object:
    from koloda.study import queries, replays

    asked = queries.replay_page(call.query)
    with queries.refusing():
        return replays.page(await _source(call, deal), *asked, call.lang)


@route("GET api/reviews/*")
@route("POST api/reviews")
async def review(call: Call, deal: str | None = None) -> object:
    from koloda.study import queries

    with queries.refusing():
        game = koloda.load(await _source(call, deal))
        queries.check_reviewable(game.name, len(game.moves) > queries.LONG)
    call.send_line(as_text({"stage": "preparing"}))
    await call.engine.prepare(game.name, _COACH)
    from koloda.coach.reviewing import Reviewing

    reviewing, told = Reviewing(game), 0.0
    for done in reviewing.steps():
        if monotonic() > told + _TICK:
            call.send_line(as_text({"stage": "working", "done": done, "total": reviewing.total}))
            told = monotonic()
            await asyncio.sleep(0)  # so that it can be stopped, and a table can go on
    last = {"review": reviewing.result().to_dict(call.lang)}
    return 200, "application/x-ndjson", codec.encode(last) + b"\n"


@route("POST api/real-cards")
async def with_real_cards(call: Call) -> object:
    from koloda.study import queries, real_cards

    with queries.refusing():
        asked = real_cards.read(_upload(call))
        await call.engine.prepare(asked.game, asked.level)
        return real_cards.answer(asked, call.lang)


@route("GET api/puzzles")
async def all_puzzles(call: Call) -> object:
    from koloda.study import queries

    return queries.puzzle_list(call.query)


@route("GET api/puzzles/*")
async def attempt(call: Call, number: str) -> object:
    from koloda.coach.puzzles.puzzle import GAME
    from koloda.study import queries

    asked = queries.puzzle(number, call.query)
    await call.engine.prepare(GAME, asked.level)
    with queries.refusing():
        return asked.answer(call.lang)


@route("GET api/mistakes/*")
@route("POST api/mistakes")
async def own_mistakes(call: Call, deal: str | None = None) -> object:
    from koloda.study import mistakes, queries

    seat = queries.number_in(call.query, "seat")
    with queries.refusing():
        game = koloda.load(await _source(call, deal))
        queries.check_reviewable(game.name, len(game.moves) > queries.LONG)
        await call.engine.prepare(game.name, _COACH)
        from koloda.coach.reviewing import Reviewing

        reviewing = Reviewing(game)
        for _ in reviewing.steps():
            await asyncio.sleep(0)  # so that it can be stopped
        return mistakes.listed(game, reviewing.result(), seat)


@route("GET api/retries/*")
@route("POST api/retries")
async def retry(call: Call, deal: str | None = None) -> object:
    from koloda.study import mistakes, queries

    asked = mistakes.RetryQuery.read(call.query)
    with queries.refusing():
        game = koloda.load(record := await _source(call, deal))
        queries.check_reviewable(game.name, len(game.moves) > queries.LONG)
        await call.engine.prepare(game.name, asked.level)
        return asked.answer(record, call.lang)


@route("POST api/habits")
async def habits(call: Call) -> object:
    from koloda.study import mistakes

    return mistakes.habits(_upload(call), call.lang)


@route("GET api/drill")
async def drill(call: Call) -> object:
    from koloda.coach.puzzles.puzzle import GAME
    from koloda.study import drills, queries

    seed, level = queries.number_in(call.query, "seed"), queries.number_in(call.query, "level", 1)
    await call.engine.prepare(GAME, drills.LEVEL)
    with queries.refusing():
        return drills.drill(seed, level, call.lang)


@route("GET api/me")
async def me(call: Call) -> object:
    return await call.club.me()


@route("GET api/me/games")
async def my_games(call: Call) -> object:
    return await call.club.games(call.query, call.lang)


@route("GET api/me/statistics")
async def my_statistics(call: Call) -> object:
    return await call.club.statistics(call.lang)


@route("GET api/export")
async def export(call: Call) -> object:
    from koloda.offline import transfer

    return await transfer.export(call.store)


@route("POST api/import")
async def take_in(call: Call) -> object:
    from koloda.offline import transfer

    counts = await transfer.take_in(call.store, call.engine, call.body)
    call.tables.mark_behind()
    return counts


def _upload(call: Call) -> bytes:
    if len(call.body) > LARGEST_UPLOAD:
        raise Refusal("too_large", "limit.upload", kib=LARGEST_UPLOAD // 1024)
    return call.body


async def _stored(call: Call, deal: str) -> Record:
    if (found := await call.store.record(deal)) is None:
        raise Refusal("not_found", "no_record")
    await call.engine.prepare(found.game)
    return found


async def _prepare_any(call: Call) -> None:
    for game in koloda.GAMES:
        await call.engine.prepare(game)


async def _source(call: Call, deal: str | None) -> bytes:
    if deal is None:
        await _prepare_any(call)
        return _upload(call)
    return (await _stored(call, deal)).text.encode()
