"""Answers that seldom change: compressed once, and not sent again to a browser that has them."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from starlette.requests import Request
from starlette.responses import Response

from koloda import bundle
from koloda.table.protocol import codec

WEB = Path(__file__).parents[2] / "web"

_JOINED = "app/"
_JOINERS = {".js": bundle.script, ".css": bundle.styles}
_made: dict[Path, tuple["Content", dict[Path, int]]] = {}
_PATH = re.compile(r"(?:[\w-]{1,60}/){0,5}[\w-]{1,60}(?:\.\w{1,20}){1,2}", re.ASCII)


@dataclass(frozen=True)
class Content:
    body: bytes
    zipped: bytes
    kind: str
    tag: str

    @classmethod
    def of(cls, body: bytes, kind: str) -> Self:
        tag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
        return cls(body, gzip.compress(body, mtime=0), kind, tag)

    @classmethod
    def of_json(cls, value: object) -> Self:
        return cls.of(codec.encode(value), bundle.TYPES[".json"])

    def answer(self, request: Request) -> Response:
        # The browser asks every time, so a page never mixes the files of two releases.
        headers = {"etag": self.tag, "cache-control": "no-cache", "vary": "accept-encoding"}
        if self.tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        body = self.body
        if len(self.zipped) < len(body) and takes_gzip(request.headers.get("accept-encoding", "")):
            body, headers["content-encoding"] = self.zipped, "gzip"
        return Response(body, headers=headers, media_type=self.kind)


def takes_gzip(accepted: str) -> bool:
    return "gzip" in accepted and not re.search(r"gzip\s*;\s*q=0(?:\.0*)?\s*(?:,|$)", accepted)


def web_file(name: str) -> Content | None:
    path = WEB / name.removeprefix(_JOINED)
    if not _PATH.fullmatch(name) or path.suffix not in bundle.TYPES or not path.is_file():
        return None
    if name.startswith(_JOINED):
        return _joined(path) if path.suffix in _JOINERS else None
    return read_file(path)


def read_file(path: Path) -> Content:
    return _read(path, path.stat().st_mtime_ns)


def _joined(path: Path) -> Content:
    """It is made again when any of its files has changed."""
    content, sources = _made.get(path, (None, {}))
    if content and all(
        file.exists() and file.stat().st_mtime_ns == at for file, at in sources.items()
    ):
        return content
    sources = {}

    def read(name: str) -> str:
        sources[WEB / name] = (WEB / name).stat().st_mtime_ns
        return (WEB / name).read_text(encoding="utf-8")

    text = _JOINERS[path.suffix](path.relative_to(WEB).as_posix(), read)
    _made[path] = Content.of(text.encode(), bundle.TYPES[path.suffix]), sources
    return _made[path][0]


@lru_cache(maxsize=512)
def _read(path: Path, changed_at: int) -> Content:
    return Content.of(path.read_bytes(), bundle.TYPES[path.suffix])
