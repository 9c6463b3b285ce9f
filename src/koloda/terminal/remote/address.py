"""A table's link, and the token that keeps a seat there from one run to the next."""

import hashlib
import ipaddress
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from koloda.errors import KolodaError, quoted
from koloda.terminal.data_folder import data_folder

_PATH = re.compile(r"(?P<root>(?:/[\w.~%-]+)*)/(?P<table>[a-z2-9]{16})/?", re.I | re.A)
_TOKEN = re.compile(rb"[0-9a-f]{64}")


@dataclass(frozen=True)
class Address:
    link: str
    socket: str
    host: str

    @classmethod
    def read(cls, typed: str) -> Self:
        typed = typed.strip()
        try:
            url = urlsplit(typed if "://" in typed else f"http://{typed}")
            path = _PATH.fullmatch(url.path)
            if not (path and url.hostname and url.scheme in ("http", "https") and url.port != 0):
                raise ValueError
            url.hostname.encode("idna")
        except ValueError:
            raise KolodaError("terminal.error.link", link=quoted(typed)) from None
        root, table = f"{url.netloc.lower()}{path['root']}", path["table"].lower()
        socket = f"{url.scheme.replace('http', 'ws')}://{root}/api/tables/{table}/socket"
        return cls(f"{url.scheme}://{root}/{table}", socket, url.hostname)

    @property
    def nearby(self) -> bool:
        """On this machine or the home network, where no proxy could reach it."""
        try:
            return ipaddress.ip_address(self.host).is_private
        except ValueError:
            return self.host == "localhost" or self.host.endswith(".local")


@contextmanager
def seat_token(address: Address, bot: str, name: str) -> Iterator[tuple[str, bool]]:
    """The token last used at this table by this player, and whether it could be kept.

    A token is shown to one table only. One that another run is using is passed over, so that two
    copies of a bot get a seat each.
    """
    folder = data_folder() / "seats" / _digest(address.link)
    with ExitStack() as stack:
        token = None
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            known = folder.glob(f"{_digest(bot)}-{_digest(name) if name else '*'}-*")
            newest = sorted(known, key=lambda path: -path.stat().st_mtime)
            new = folder / f"{_digest(bot)}-{_digest(name)}-{secrets.token_hex(4)}"
            token = next(filter(None, (_claim(path, stack) for path in (*newest, new))), None)
        yield token or secrets.token_hex(32), token is not None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _claim(path: Path, stack: ExitStack) -> str | None:
    handle = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    stack.callback(os.close, handle)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return None
    token = os.read(handle, 64)
    if not _TOKEN.fullmatch(token):
        token = secrets.token_hex(32).encode()
    os.lseek(handle, 0, os.SEEK_SET)
    os.write(handle, token)  # even the same one, which makes it the newest
    return token.decode()
