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


def _own_bots(text: str) -> dict[str, str]:
    """A level is shown to everyone, so that of "bots/mybot.py:Mine" is "mybot:Mine"."""
    found: dict[str, str] = {}
    for spec in filter(None, map(str.strip, text.split(","))):
        source, _, name = spec.rpartition(":")
        if not (source and name.isidentifier()):
            raise KolodaError("terminal.error.bot.spec", spec=quoted(spec))
        if name in [level.rpartition(":")[2] for level in found]:
            raise KolodaError("error.bot.same_name", name=name)
        module = re.sub(r"[^\w.]", "_", Path(source).name.removesuffix(".py"))
        found[f"{module}:{name}"] = spec
    return found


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
    bots: dict[str, str] = field(default_factory=dict)  # each `module:Class`, by its level
    lang: str = "en"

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
        bots: str = "",
        lang: str = "en",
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
            bots=_own_bots(bots),
            lang=lang,
            monitors=Addresses.read(monitor, "--monitor"),
            limits=Limits.read(limits),
            log=log.lower(),
            **{name: _days(name, value) for name, value in days.items() if value is not None},
        )
