"""Answers of JSON that are kept, and sent, compressed."""

import gzip

from starlette.requests import Request
from starlette.responses import Response

from koloda.server.http.files import takes_gzip
from koloda.server.http.request import PRIVATE
from koloda.table.protocol import codec


def zipped(value: object) -> bytes:
    """Frames are so alike that this leaves a twentieth of them to keep and to send."""
    return gzip.compress(codec.encode(value), compresslevel=6, mtime=0)


def answer_with(request: Request, body: bytes) -> Response:
    headers = PRIVATE | {"vary": "accept-encoding"}
    if takes_gzip(request.headers.get("accept-encoding", "")):
        headers["content-encoding"] = "gzip"
    else:
        body = gzip.decompress(body)
    return Response(body, headers=headers, media_type="application/json")
