"""The offline site under `/offline/`, and the server's own page as a way to install it.

The folder is read as it is asked for, so it may be built again while the server runs.
"""

import json
import re
from functools import lru_cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response

from koloda import bundle
from koloda.offline.building.folder import BUILD, LISTING, MANIFEST, read_listing
from koloda.offline.building.icons import TOUCH_ICON
from koloda.server.http.files import Content, read_file
from koloda.server.http.request import services_of
from koloda.server.http.router import Router
from koloda.table.errors import Refusal

router = Router()

_NAME = r"/[\w-]{1,60}(?:\.[\w-]{1,30}){0,3}"
# Whatever else its owner keeps in the folder stays private.
_FILE = re.compile(
    rf"index\.html|sw\.js|{re.escape(MANIFEST)}|icons{_NAME}|{BUILD.pattern}(?:{_NAME}){{1,6}}",
    re.ASCII,
)
_FOR_GOOD = {"cache-control": "public, max-age=31536000, immutable"}
_IN_THE_HEAD = f"""  <link rel="manifest" href="{MANIFEST}">
    <link rel="apple-touch-icon" href="offline/{TOUCH_ICON}">
    <script type="module" src="app/offline/standby.js"></script>
  </head>"""


@lru_cache(maxsize=2)
def offering_it(page: Content) -> Content:
    return Content.of(page.body.replace(b"</head>", _IN_THE_HEAD.encode()), page.kind)


def _folder(request: Request) -> Path:
    folder = services_of(request).settings.site
    assert folder is not None
    return folder


def _file(request: Request, name: str) -> Path:
    if not (_FILE.fullmatch(name) and (_folder(request) / name).is_file()):
        raise Refusal("not_found", "no_page")
    return _folder(request) / name


@router.get(f"/{MANIFEST}")
async def manifest(request: Request) -> Response:
    """Installed from here, the app opens the server's page for as long as that can be reached."""
    fields = json.loads(_file(request, MANIFEST).read_bytes())
    fields["icons"] = [icon | {"src": f"offline/{icon['src']}"} for icon in fields["icons"]]
    return Content.of(json.dumps(fields).encode(), bundle.TYPES[".webmanifest"]).answer(request)


@router.get("/offline")
async def to_the_folder(request: Request) -> Response:
    return RedirectResponse("offline/")


@router.get(f"/offline/{LISTING}")
async def listing(request: Request) -> Response:
    if (found := read_listing(_folder(request))) is None:
        raise Refusal("not_found", "no_page")
    return Content.of_json(found | {"served": True}).answer(request)


@router.get("/offline/{name:path}", "HEAD")
async def site_file(request: Request, name: str) -> Response:
    path = _file(request, name or "index.html")
    if path.suffix in bundle.TYPES:
        response = read_file(path).answer(request)
    else:  # large, compressed already, and asked for in ranges after a break
        response = FileResponse(path, media_type="application/octet-stream")
    if BUILD.match(name):
        response.headers.update(_FOR_GOOD)
    elif name == "sw.js":
        response.headers["service-worker-allowed"] = "../"
    return response
