"""A refusal over HTTP: JSON for a program, and a page for a person who followed a link."""

from html import escape

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response

from koloda.locales import LANGUAGES, say
from koloda.server.limiter import TooFast
from koloda.table.errors import Refusal

PRIVATE = {"cache-control": "no-store"}
_PAGE = """<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{why}</title>
<link rel="icon" href="{root}art/icon.svg" type="image/svg+xml">
<link rel="stylesheet" href="{root}app/styles/index.css">
<main class="message-page">
<img src="{root}art/icon.svg" alt="" width="96" height="96">
<h1>{why}</h1>
<p>{advice}</p>
<a class="button gold" href="{root}">{home}</a>
</main>
</html>
"""


def lang_of(request: HTTPConnection) -> str:
    lang = request.query_params.get("lang", "")
    return lang if lang in LANGUAGES else "en"


def root_of(request: HTTPConnection) -> str:
    """The first page's address, relative to this one, since a proxy may have put both anywhere."""
    return "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"


def refusal_response(request: HTTPConnection, refusal: Refusal) -> Response:
    status = refusal.status
    headers = PRIVATE | (
        {"retry-after": str(refusal.seconds)} if isinstance(refusal, TooFast) else {}
    )
    if not _is_a_persons(request):
        return JSONResponse(refusal.to_dict(lang_of(request)), status, headers)
    lang = _read_by(request)
    words = {
        "why": refusal.say(lang),
        "advice": say("server.broken_link", lang) if refusal.code == "not_found" else "",
        "home": say("web.home", lang),
    }
    safe = {name: escape(text) for name, text in words.items()}
    return HTMLResponse(_PAGE.format(lang=lang, root=root_of(request), **safe), status, headers)


def _read_by(request: HTTPConnection) -> str:
    """The first of the browser's languages that there are phrases in."""
    wanted = request.headers.get("accept-language", "").lower().split(",")
    return next(
        (lang for tag in wanted if (lang := tag.strip()[:2]) in LANGUAGES), lang_of(request)
    )


def _is_a_persons(request: HTTPConnection) -> bool:
    """A browser asks for a page by name. Anything else gets JSON, as it always has."""
    return request.scope.get("method") == "GET" and "text/html" in request.headers.get("accept", "")
