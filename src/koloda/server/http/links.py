"""Addresses as people follow them: with something stuck on the end, or leading nowhere."""

import re

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response

from koloda.server.middleware.refusals import root_of
from koloda.table import ids

_WITH_MORE = re.compile(
    rf"({ids.ID.pattern})(?:[^a-z0-9].*)?", re.IGNORECASE | re.DOTALL | re.ASCII
)


def to_the_table(request: HTTPConnection, path: str) -> Response | None:
    """A messenger takes the stop or bracket after a link for a part of it."""
    found = _WITH_MORE.fullmatch(path)
    return found and RedirectResponse(root_of(request) + found[1].lower())
