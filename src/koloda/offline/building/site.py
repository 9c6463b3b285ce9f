"""Builds the offline site: the page, the engine, and the list by which a browser checks them."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import koloda
from koloda import bundle
from koloda.errors import KolodaError, quoted
from koloda.locales import Phrase
from koloda.offline.building import icons, page
from koloda.offline.building.engine import build_engine
from koloda.offline.building.folder import LISTING, MANIFEST, publish, scratch_in

Report = Callable[[Phrase], None]

_PAGE = "index.page"  # the service worker's copy; some hosts add to any HTML that they serve


@dataclass(frozen=True)
class Built:
    build: str
    files: int
    size: int


def build_site(folder: Path, server: str | None = None, report: Report = lambda _: None) -> Built:
    """`server` is where friends can play by link. A failure leaves the folder as it was."""
    server = None if server is None else _address(server)
    with scratch_in(folder) as scratch:
        report(Phrase("site.step.page"))
        top = icons.icons(page.read("art/icon.svg")) | {MANIFEST: page.manifest()}
        files = page.files() | top
        (engine := scratch / "engine").mkdir()
        build_engine(engine, report)
        files |= {f"engine/{path.name}": path.read_bytes() for path in sorted(engine.iterdir())}

        report(Phrase("site.step.folder"))
        unnamed = {_PAGE: page.index("", server), "sw.js": page.service_worker("")}
        build = sha256(_listing("", files | unnamed)).hexdigest()[:16]
        files[_PAGE] = page.index(build, server)
        files[LISTING] = _listing(build, files)
        top |= {"index.html": files[_PAGE], "sw.js": page.service_worker(build)}
        publish(folder, scratch, build, files, top | {LISTING: files[LISTING]})
    return Built(build, len(files), sum(map(len, files.values())))


def _address(server: str) -> str:
    try:
        parts = urlsplit(server)
        plain = server.isprintable() and " " not in server and parts.port != 0
        if plain and parts.scheme in ("http", "https") and parts.hostname and not parts.username:
            return server
    except ValueError:
        pass
    raise KolodaError("site.error.server", value=quoted(server))


def _listing(build: str, files: dict[str, bytes]) -> bytes:
    entries = {
        name: {"hash": sha256(content).hexdigest(), "size": len(content), "type": _type_of(name)}
        for name, content in files.items()
    }
    listing = {"koloda": koloda.__version__, "build": build, "files": entries}
    return json.dumps(listing, separators=(",", ":")).encode()


def _type_of(name: str) -> str:
    suffix = ".html" if name == _PAGE else PurePosixPath(name).suffix
    return bundle.TYPES.get(suffix, "application/octet-stream")
