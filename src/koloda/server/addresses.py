"""Clients' addresses: reading them, grouping them, and lists of them."""

import ipaddress
import re
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network
from typing import Self

from koloda.errors import KolodaError, quoted

_WITH_PORT = re.compile(r"\[(.*)\](?::\d{1,5})?|([\d.]+):\d{1,5}")
_TRANSLATED = IPv6Network("64:ff9b::/96")  # IPv4 clients, as a host with only IPv6 sees them
_LONGEST = 80


def read_address(text: str) -> IPv4Address | IPv6Address | None:
    """With or without a port, as proxies write it."""
    return _read(text.strip()) if len(text) <= _LONGEST else None


@lru_cache(maxsize=1024)
def _read(text: str) -> IPv4Address | IPv6Address | None:
    found = _WITH_PORT.fullmatch(text)
    try:
        address = ipaddress.ip_address((found[1] or found[2] or "") if found else text)
    except ValueError:
        return None
    if isinstance(address, IPv4Address):
        return address
    if address.ipv4_mapped or address in _TRANSLATED:
        return IPv4Address(address.packed[-4:])
    return IPv6Address(address.packed)  # without its zone


def site_of(text: str) -> str:
    """What the limits count as one address. One IPv6 subscriber can have a whole /48."""
    address = read_address(text)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((address, 48), strict=False))
    return str(address or "")


@dataclass(frozen=True)
class Addresses:
    ranges: tuple[IPv4Network | IPv6Network, ...] = ()

    @classmethod
    def read(cls, text: str, flag: str) -> Self:
        ranges = []
        for item in text.replace(",", " ").split():
            try:
                names = ("127.0.0.1", "::1") if item == "localhost" else (item,)
                ranges += [ipaddress.ip_network(name, strict=False) for name in names]
            except ValueError:
                raise KolodaError("server.error.address", flag=flag, value=quoted(item)) from None
        return cls(tuple(ranges))

    def __contains__(self, text: str) -> bool:
        address = read_address(text)
        return address is not None and any(address in known for known in self.ranges)
