"""The record that a request names or brings. Only a deal that has ended has one."""

import hashlib
import re
from dataclasses import dataclass

from starlette.requests import Request

import koloda
from koloda.server.http.request import body_of, charge, record_of, services_of, while_connected
from koloda.study.queries import LONG
from koloda.table.protocol import LARGEST_UPLOAD

_REPEATS = re.compile(r" x [0-9]{4}")


@dataclass(frozen=True)
class Source:
    record: bytes
    game: str
    long: bool  # to load, so that it must not hold up a hint

    @property
    def key(self) -> bytes:
        return hashlib.sha256(self.record).digest()


async def source_of(request: Request, deal: str | None) -> Source:
    """Its game's kernels are ready."""
    return await (_uploaded(request) if deal is None else _stored(request, deal))


async def _stored(request: Request, deal: str) -> Source:
    game, text = await record_of(request, deal)
    await services_of(request).compiler.prepare(game)
    long = text.count(",") > LONG or bool(_REPEATS.search(text))
    return Source(text.encode(), game, long)


async def _uploaded(request: Request) -> Source:
    services = services_of(request)
    charge(request, "upload")
    record = await body_of(request, LARGEST_UPLOAD)
    for name in koloda.GAMES:  # it may be of any
        await services.compiler.prepare(name)

    def measure(_: object) -> tuple[str, bool]:
        from koloda.engine.interface import length_of  # it brings in Numba

        game = koloda.load(record)
        return game.name, length_of(game) > LONG

    key = ("record", hashlib.sha256(record).digest())
    return Source(
        record, *await while_connected(request, services.analysis.answer_slowly(key, measure))
    )
