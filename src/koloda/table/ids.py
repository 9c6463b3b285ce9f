"""Names that cannot be guessed, and tokens."""

import hashlib
import re
import secrets
from functools import lru_cache

from koloda.table.errors import Refusal

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # none that is misread when a link is typed
ID = re.compile(r"[a-z2-9]{16}")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{32,128}")


def new_id() -> str:
    """80 random bits."""
    return id_from(secrets.token_bytes(16))


def id_from(chance: bytes) -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in chance[:16])


@lru_cache(maxsize=4096)
def public_id(key: str) -> str:
    """What a player is known by to others, which does not give their key away."""
    return id_from(hashlib.sha256(f"player {key}".encode()).digest())


def holder_of(token: object) -> str:
    """The token's hash, which is all that is kept of it."""
    if not isinstance(token, str) or not _TOKEN.fullmatch(token):
        raise Refusal("token", "token")
    return hashlib.sha256(token.encode()).hexdigest()
