"""A family's table: making, withdrawing and opening its members' links."""

from functools import partial

import sqlalchemy as sa
from msgspec.json import encode
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from koloda.club.family import FamilyMember, NewMember, Opening, Welcome
from koloda.club.players import Identity
from koloda.server.db.club import family, players
from koloda.server.http.club.devices import code_document
from koloda.server.http.request import (
    PRIVATE,
    body_of,
    charge,
    check_table,
    player_of,
    refund,
    services_of,
)
from koloda.server.http.router import Router
from koloda.table import ids
from koloda.table.core.commands import Admit, Dismiss, RenameMember
from koloda.table.errors import Refusal
from koloda.table.protocol import codec

router = Router()


async def _hosts(request: Request, table: str, me: Identity) -> bool:
    saved = await services_of(request).store.load(table) if ids.ID.fullmatch(table) else None
    if saved is None:
        raise Refusal("not_found", "no_table")
    return saved.state.lobby.host in me.keys


def _shown(request: Request, link: family.Link, me: Identity, qr: bool = False) -> FamilyMember:
    """Hosting can be taken over, so it does not earn the sight of others' links."""
    member, own = family.member_of(link), link.maker in me.keys
    code = code_document(request, link.code, f"{link.table_id}#seat", None, qr) if own else None
    return {
        "id": link.id,
        "name": member.name,
        "portrait": member.portrait,
        "settings": member.settings,
        "opened": link.opener is not None,
        "code": code["code"] if code else None,
        "link": code["link"] if code else None,
        "qr": code["qr"] if code else None,
    }


async def _links(request: Request, table: str, me: Identity) -> list[family.Link]:
    """The host's are all of them, and anyone else's are those that they made."""
    hosts = await _hosts(request, table, me)
    found = await services_of(request).store.read(partial(family.at_table, table=table))
    return [link for link in found if hosts or link.maker in me.keys]


async def _link(request: Request, table: str, member: str, me: Identity) -> family.Link:
    for link in await _links(request, table, me):
        if link.id == member:
            return link
    raise Refusal("not_found", "family.member")


@router.get("/api/tables/{table}/family")
async def members(request: Request, table: str) -> Response:
    me = await player_of(request, "list")
    shown = [_shown(request, link, me) for link in await _links(request, table, me)]
    return JSONResponse({"members": shown}, headers=PRIVATE)


@router.post("/api/tables/{table}/family")
async def add_member(request: Request, table: str) -> Response:
    me = await player_of(request, "qr")
    member = codec.read(codec.parse(await body_of(request)), NewMember).checked()
    if not await _hosts(request, table, me):
        raise Refusal("forbidden", "not_host")
    link = await services_of(request).store.write(lambda db: family.add(db, table, me.key, member))
    return JSONResponse(_shown(request, link, me, qr=True), 201, PRIVATE)


@router.get("/api/tables/{table}/family/{member}")
async def one_member(request: Request, table: str, member: str) -> Response:
    me = await player_of(request, "qr")
    return JSONResponse(
        _shown(request, await _link(request, table, member, me), me, qr=True), headers=PRIVATE
    )


@router.patch("/api/tables/{table}/family/{member}")
async def change_member(request: Request, table: str, member: str) -> Response:
    me = await player_of(request, "edit")
    new = codec.read(codec.parse(await body_of(request)), NewMember).checked()
    link = await _link(request, table, member, me)
    change = partial(family.change, link=link.id, member=encode(new).decode())
    old, services = family.member_of(link), services_of(request)
    if (old.name, old.portrait) != (new.name, new.portrait):
        async with services.registry.visit(table) as live:
            await live.refresh()
            await live.carry_out(RenameMember(link.id, new.name, new.portrait))
    await services.store.write(change)
    return JSONResponse({}, headers=PRIVATE)


@router.delete("/api/tables/{table}/family/{member}")
async def withdraw(request: Request, table: str, member: str) -> Response:
    me, services = await player_of(request, "edit"), services_of(request)
    link = await _link(request, table, member, me)
    async with services.registry.visit(table) as live:
        await live.refresh()
        await live.carry_out(Dismiss(link.id))  # first, so that a break leaves a link to try again
    await services.store.write(partial(family.withdraw, link=link.id))
    return JSONResponse({}, headers=PRIVATE)


@router.post("/api/tables/{table}/seat")
async def open_link(request: Request, table: str) -> Response:
    """The member's seat, with its hand and its score, goes to whoever has their link."""
    me, services = await player_of(request, "socket"), services_of(request)
    asked = codec.read(codec.parse(await body_of(request)), Opening)
    await check_table(request, table)
    charge(request, "guess", me.holder)
    link = await services.store.read(lambda db: family.by_code(db, table, asked.code))
    refund(request, "guess", me.holder)
    member, seated = family.member_of(link), False

    def note_opener(db: sa.Connection) -> None:
        family.change(db, link.id, opener=players.lock_one(db, me.key)[0])

    if not asked.check:
        name = me.profile.name if me.profile.name_locked else member.name
        async with services.registry.visit(table) as live:
            await live.refresh()
            await services.club.bring_up_to_date(live, me)
            await live.carry_out(Admit(link.id, me.key, name, member.portrait))
            seated = any(seat.member == link.id for seat in live.state.lobby.seats)
        await services.store.write(note_opener)
    welcome: Welcome = {
        "name": member.name,
        "portrait": member.portrait,
        "settings": member.settings,
        "known": link.opener in me.keys,
        "maker": link.maker in me.keys,
        "seated": seated,
    }
    return JSONResponse(welcome, headers=PRIVATE)
