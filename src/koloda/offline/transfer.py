"""Every stored table as one document, to be taken in on another device. Nothing is overwritten."""

from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import replace

from koloda.club import history as club_history
from koloda.club.results import Result
from koloda.club.tally import Tallies, count_in
from koloda.errors import KolodaError
from koloda.games import rules
from koloda.offline.store import BrowserStore, Change, Head, Record, moves_of, numbered, under
from koloda.offline.tables import ME, Engine
from koloda.table import ids
from koloda.table.core import apply
from koloda.table.core.commands import Compiled, Restore, Saved
from koloda.table.errors import Refusal
from koloda.table.views import history
from koloda.table.views.frame import listed
from koloda.table.views.reader import Reader

FORMAT = 1
LARGEST = 64 * 2**20  # bytes


class KeptTable(Struct):
    head: Head
    changes: list[Change]
    ended: list[history.EndedDeal]
    records: dict[str, Record]
    results: list[Result] = []


class Export(Struct):
    format: int
    tables: dict[str, KeptTable]


class _Format(Struct):
    format: int


class Imported(Struct):
    added: int = 0
    updated: int = 0  # the file had gone further
    known: int = 0
    copied: int = 0  # each device had gone its own way, so both are kept


async def export(store: BrowserStore) -> Export:
    kinds = ("table/", "change/", "ended/", "record/", "result/")
    heads, changes, ended, records, results = await store.read(*map(under, kinds))
    tables = {_table_in(key): KeptTable(decode(text, type=Head), [], [], {}) for key, text in heads}
    texts = dict(records)
    for key, text in changes:
        tables[_table_in(key)].changes.append(decode(text, type=Change))
    for key, text in ended:
        table, deal = tables[_table_in(key)], decode(text, type=history.EndedDeal)
        table.ended.append(deal)
        table.records[deal.id] = decode(texts[f"record/{deal.id}"], type=Record)
    for key, text in results:
        tables[_table_in(key)].results.append(decode(text, type=Result))
    return Export(FORMAT, tables)


async def take_in(store: BrowserStore, engine: Engine, document: bytes) -> Imported:
    """All of it, or none."""
    brought, own = _read(document).tables, (await export(store)).tables
    counts, expected, puts = Imported(), dict[str, str | None](), dict[str, object]()
    for table_id, table in brought.items():
        await _check(table_id, table, engine)
        forked = False
        while table_id in own and not _are_one_history(own[table_id], table):
            (table_id, table), forked = _copy(table_id, table), True
        here = own.get(table_id)
        if here and here.head.version >= table.head.version:
            counts.known += 1
            continue
        counts.updated += bool(here)
        counts.copied += forked and not here
        counts.added += not (forked or here)
        expected[f"version/{table_id}"] = str(here.head.version) if here else None
        puts |= _rows(table_id, table)
    await store.write(expected, puts)
    for key in expected:
        store.changed(_table_in(key))
    return counts


def _table_in(key: str) -> str:
    return key.split("/")[1]


def _read(document: bytes) -> Export:
    if len(document) > LARGEST:
        raise Refusal("too_large", "import.large", most=LARGEST // 2**20)
    try:
        if decode(document, type=_Format).format > FORMAT:
            raise Refusal("malformed", "import.newer")
        return decode(document, type=Export)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Refusal("malformed", "import.damaged") from None


async def _check(table_id: str, table: KeptTable, engine: Engine) -> None:
    """By opening it, as a player would."""
    state, damaged = table.head.state(table_id), Refusal("malformed", "import.damaged")
    whole = len(table.changes) == state.version and {*table.records} == {d.id for d in table.ended}
    if not (whole and all(map(ids.ID.fullmatch, (table_id, *table.records)))):
        raise damaged
    if not all(r.deal in table.records and r.people == {ME} for r in table.results):
        raise damaged
    try:
        named = (state.lobby, state.deal, *table.ended, *table.records.values(), *table.results)
        games = [rules(part.game).name for part in named if part]
    except KolodaError:
        raise Refusal("malformed", "import.newer") from None
    await engine.prepare(games[bool(state.deal)])
    try:
        saved = Saved(state, moves_of(state.deal, table.changes)[0] if state.deal else [])
        for command in (Compiled(engine.compiled), Restore(saved, frozenset([ME]))):
            state, _ = apply(state, command, 0)
        Reader(ME).show(state, 0)
        listed(state, 0, ME, "en")
        history.page(table.ended, [ME], "en")
        _count(table.results)
    except (KolodaError, LookupError, ValueError, ArithmeticError, AssertionError):
        raise damaged from None
    if state.game and len(saved.moves) != state.progress.moves:
        raise damaged


def _count(results: list[Result]) -> None:
    for result in results:  # each alone, since statistics keep only so many days and rivals
        tallies: Tallies = {}
        club_history.page(count_in([result], tallies), [ME], {}, "en")
        club_history.statistics({game: own for (_, game), own in tallies.items()}, {}, "en")


def _are_one_history(one: KeptTable, other: KeptTable) -> bool:
    return all(a == b for a, b in zip(one.changes, other.changes, strict=False))


def _copy(table_id: str, table: KeptTable) -> tuple[str, KeptTable]:
    """Under ids that follow from the old ones, so that taking it in twice makes one copy."""

    def renamed(old: str) -> str:
        return ids.id_from(sha256(old.encode()).digest())

    deal = table.head.deal
    return renamed(table_id), KeptTable(
        replace(table.head, deal=deal and replace(deal, id=renamed(deal.id))),
        [replace(change, deal=change.deal and renamed(change.deal)) for change in table.changes],
        [replace(ended, id=renamed(ended.id)) for ended in table.ended],
        {renamed(old): record for old, record in table.records.items()},
        [replace(r, deal=renamed(r.deal), table=renamed(table_id)) for r in table.results],
    )


def _rows(table_id: str, table: KeptTable) -> dict[str, object]:
    rows: dict[str, object] = {f"version/{table_id}": table.head.version}
    rows[f"table/{table_id}"] = table.head
    for version, change in enumerate(table.changes, 1):
        rows[numbered("change", table_id, version)] = change
        if change.message:
            rows[f"receipt/{table_id}/{change.message}"] = version
    rows |= {numbered("ended", table_id, deal.number): deal for deal in table.ended}
    numbers = {deal.id: deal.number for deal in table.ended}
    rows |= {numbered("result", table_id, numbers[r.deal]): r for r in table.results}
    return rows | {f"record/{deal}": record for deal, record in table.records.items()}
