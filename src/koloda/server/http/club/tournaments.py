"""A tournament's routes. Its link lets anyone look and join; only its organiser may run it."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import segno
import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from koloda.club.players import Identity
from koloda.club.tournaments import entries, export, pairing, requests, rounds, terms, views
from koloda.club.tournaments.state import Terms, Tournament
from koloda.server.db.club import players, tournaments
from koloda.server.http.files import Content
from koloda.server.http.request import PRIVATE, body_of, charge, lang_of, player_of, services_of
from koloda.server.http.router import Router
from koloda.table import ids
from koloda.table.errors import Refusal
from koloda.table.protocol import codec
from koloda.table.protocol.documents import Share
from koloda.table.protocol.fields import Id, Name
from koloda.table.protocol.requests import Leave
from koloda.table.views.reader import Reader

S = TypeVar("S", bound=Struct)

router = Router()
_ONE = "/api/tournaments/{tournament}"
_GAME = _ONE + "/rounds/{round_}/games/{board}"


def _json(document: object, status: int = 200) -> Response:
    return Response(codec.encode(document), status, PRIVATE, "application/json")


def _number(text: str) -> int:
    """0, which names nothing, if it is none."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 5 else 0


async def _body(request: Request, kind: type[S]) -> S:
    return codec.read(codec.parse(await body_of(request)), kind)


async def _show(request: Request, me: Identity, tournament: str, status: int = 200) -> Response:
    """A roomful of phones asks every two seconds, so one that is up to date is told only that."""
    query, lang = request.query_params, lang_of(request)

    def read(db: sa.Connection) -> object:
        if (stamp := tournaments.stamp(db, tournament)) == query.get("stamp"):
            return {"stamp": stamp}
        found = tournaments.load(db, tournament)
        return views.view(found, stamp, me.keys, lang, _number(query.get("round", "")))

    return _json(await services_of(request).store.read(read), status)


def _check_organiser(tournament: Tournament, me: Identity) -> Tournament:
    if tournament.organiser not in me.keys:
        raise Refusal("forbidden", "tournament.not_organiser")
    return tournament


async def _organise(
    request: Request, me: Identity, tournament: str, how: Callable[[Tournament], Tournament]
) -> Response:
    def save(db: sa.Connection) -> None:
        tournaments.change(db, tournament, lambda found: how(_check_organiser(found, me)))

    await services_of(request).store.write(save)
    return await _show(request, me, tournament)


@router.post("/api/tournaments")
async def create(request: Request) -> Response:
    me, asked = await player_of(request, "table"), await _body(request, requests.Choices)
    new = terms.choose(Tournament(ids.new_id(), None, Terms()), asked)

    def save(db: sa.Connection) -> None:
        tournaments.create(db, replace(new, organiser=players.lock_one(db, me.key)[0]))

    await services_of(request).store.write(save)
    return await _show(request, me, new.id, 201)


@router.get("/api/tournaments")
async def mine(request: Request) -> Response:
    me, table = await player_of(request, "request"), request.query_params.get("table", "")
    lang = lang_of(request)

    def read(db: sa.Connection) -> views.MyTournaments:
        at_table = tournaments.at_table(db, me.keys, table) if ids.ID.fullmatch(table) else None
        return {"tournaments": tournaments.lines(db, me.keys, lang), "at_table": at_table}

    return _json(await services_of(request).store.read(read))


@router.get(_ONE)
async def show(request: Request, tournament: str) -> Response:
    return await _show(request, await player_of(request, "request"), tournament)


@router.patch(_ONE)
async def choose(request: Request, tournament: str) -> Response:
    me, asked = await player_of(request, "edit"), await _body(request, requests.Choices)
    return await _organise(request, me, tournament, lambda found: terms.choose(found, asked))


@router.delete(_ONE)
async def delete(request: Request, tournament: str) -> Response:
    me = await player_of(request, "edit")

    def save(db: sa.Connection) -> None:
        tournaments.delete(db, _check_organiser(tournaments.load(db, tournament, lock=True), me))

    await services_of(request).store.write(save)
    return _json({})


@router.post(_ONE + "/entry")
async def enter(request: Request, tournament: str) -> Response:
    me, asked = await player_of(request, "edit"), await _body(request, requests.Entry)
    if me.profile.name_locked:
        asked.name = Name(me.profile.name)

    def save(db: sa.Connection) -> None:
        key, _ = players.lock_one(db, me.key)  # so that no merge misses this entry
        tournaments.change(db, tournament, lambda found: entries.enter(found, key, asked))

    await services_of(request).store.write(save)
    return await _show(request, me, tournament)


@router.delete(_ONE + "/entry")
async def leave(request: Request, tournament: str) -> Response:
    """It is walking out of any game in play too, so that this is no way round a rated loss."""
    me, services = await player_of(request, "edit"), services_of(request)

    def save(db: sa.Connection) -> list[str]:
        tournaments.change(db, tournament, lambda found: entries.leave(found, me.keys))
        found = tournaments.load(db, tournament)
        own = found.entry_of(me.keys)
        return [p.table for p in found.undecided if p.table and own and own.number in p.people]

    for table_id in await services.store.write(save):
        with suppress(Refusal):  # it has expired, or they have left it already
            async with services.registry.visit(table_id) as table:
                await table.refresh()
                await services.club.bring_up_to_date(table, me)
                await table.obey(Reader(me.key), Leave(Id(ids.new_id())))
    return await _show(request, me, tournament)


@router.patch(_ONE + "/players/{number}")
async def edit_entrant(request: Request, tournament: str, number: str) -> Response:
    me, asked = await player_of(request, "edit"), await _body(request, requests.EntrantEdit)
    return await _organise(
        request, me, tournament, lambda found: entries.edit(found, _number(number), asked)
    )


@router.post(_ONE + "/rounds")
async def start_round(request: Request, tournament: str) -> Response:
    me, asked = await player_of(request, "table"), await _body(request, requests.Closing)
    await asyncio.to_thread(pairing.prepare)

    def save(db: sa.Connection) -> None:
        def start(found: Tournament) -> Tournament:
            found = entries.sanction(_check_organiser(found, me), tournaments.profiles(db, found))
            return rounds.start_next(found, asked, ids.new_id)

        tournaments.change(db, tournament, start)

    await services_of(request).store.write(save)
    return await _show(request, me, tournament)


@router.patch(_GAME)
async def rule(request: Request, tournament: str, round_: str, board: str) -> Response:
    me, asked = await player_of(request, "edit"), await _body(request, requests.Ruling)
    game = _number(round_), _number(board)
    return await _organise(
        request, me, tournament, lambda found: rounds.rule(found, *game, asked.result)
    )


@router.post(_GAME + "/replay")
async def replay(request: Request, tournament: str, round_: str, board: str) -> Response:
    me, asked = await player_of(request, "table"), await _body(request, requests.Replay)
    game = _number(round_), _number(board), asked.replays, ids.new_id()
    return await _organise(request, me, tournament, lambda found: rounds.replay(found, *game))


@router.post(_ONE + "/finish")
async def finish(request: Request, tournament: str) -> Response:
    me, asked = await player_of(request, "edit"), await _body(request, requests.Closing)
    return await _organise(request, me, tournament, lambda found: rounds.finish(found, asked))


@router.delete(_ONE + "/finish")
async def reopen(request: Request, tournament: str) -> Response:
    me = await player_of(request, "table")

    def save(db: sa.Connection) -> None:
        def go_on(found: Tournament) -> Tournament:
            if _check_organiser(found, me).finished:
                tournaments.check_room(db, me.key)
            return entries.reopen(found)

        tournaments.change(db, tournament, go_on)

    await services_of(request).store.write(save)
    return await _show(request, me, tournament)


@router.get(_ONE + "/results.csv")
async def results(request: Request, tournament: str) -> Response:
    charge(request, "qr")
    lang = lang_of(request)
    text = await services_of(request).store.read(
        lambda db: export.as_csv(tournaments.load(db, tournament), lang)
    )
    headers = PRIVATE | {"content-disposition": 'attachment; filename="koloda-tournament.csv"'}
    return Response(text, headers=headers, media_type="text/csv")


async def _share(request: Request, tournament: str) -> Share:
    services = services_of(request)
    await services.store.read(lambda db: tournaments.stamp(db, tournament))
    share = services.network.share(request, f"?tournament={tournament}", lang_of(request))
    return {**share, "qr": share["link"] and f"api/tournaments/{tournament}/qr.svg"}


@router.get(_ONE + "/share")
async def share(request: Request, tournament: str) -> Response:
    return _json(await _share(request, tournament))


@router.get(_ONE + "/qr.svg")
async def qr_code(request: Request, tournament: str) -> Response:
    if (link := (await _share(request, tournament))["link"]) is None:
        raise Refusal("not_found", "no_link")
    charge(request, "qr")
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", scale=8, light="#fff", omitsize=True)
    return Content.of(picture.getvalue(), "image/svg+xml").answer(request)
