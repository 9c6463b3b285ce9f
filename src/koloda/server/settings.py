"""What whoever runs the server has chosen."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from koloda.errors import KolodaError, quoted, suggestion, whole_number
from koloda.offline.building.folder import read_listing
from koloda.server.addresses import Addresses
from koloda.server.limits import Limits

_PREFIX = re.compile(r"(?:/[\w~-][\w.~-]{0,63}){0,8}", re.ASCII)
_LEVELS = ("error", "warning", "info")
_MOST_DAYS = 36_500


def read_prefix(text: str) -> str | None:
    """As "/cards", or empty for none; None if it is not a plain path."""
    prefix = f"/{text.strip().strip('/')}".removesuffix("/")
    return prefix if _PREFIX.fullmatch(prefix) else None


def _days(name: str, value: int) -> int:
    return whole_number(f"--{name.replace('_', '-')}", value, 0, _MOST_DAYS)


@dataclass(frozen=True)
class Settings:
    proxies: Addresses = field(default_factory=Addresses)
    prefix: str = ""
    monitors: Addresses = field(default_factory=Addresses)
    limits: Limits = field(default_factory=Limits)
    log: str = "warning"
    keep_days: int = 365
    keep_records_days: int = 0
    site: Path | None = None

    @classmethod
    def read(
        cls,
        *,
        proxy: str,
        prefix: str,
        monitor: str,
        limits: str,
        log: str,
        site: str = "",
        **days: int | None,
    ) -> Self:
        if (path := read_prefix(prefix)) is None:
            raise KolodaError("server.error.prefix", value=quoted(prefix))
        if log.lower() not in _LEVELS:
            hint = suggestion(log, _LEVELS)
            raise KolodaError("error.option_value", option="--log", value=quoted(log), hint=hint)
        if site and read_listing(Path(site)) is None:
            raise KolodaError("site.error.none", folder=site)
        return cls(
            site=Path(site).absolute() if site else None,
            proxies=Addresses.read(proxy, "--proxy"),
            prefix=path,
            monitors=Addresses.read(monitor, "--monitor"),
            limits=Limits.read(limits),
            log=log.lower(),
            **{name: _days(name, value) for name, value in days.items() if value is not None},
        )
