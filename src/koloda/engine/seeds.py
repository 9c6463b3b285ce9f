"""Seeds: whole numbers of up to 256 bits."""

import hashlib
import os

from koloda.errors import KolodaError, quoted, whole_number

SEED_BYTES = 32
_MOST = 256**SEED_BYTES - 1


def read_seed(seed: object) -> int:
    """The seed given or, for None, a fresh one from the operating system."""
    if seed is None:
        return int.from_bytes(os.urandom(SEED_BYTES))
    try:
        return whole_number("seed", seed, 0, _MOST)
    except KolodaError:
        raise KolodaError("error.seed", value=quoted(seed)) from None


def derive(seed: int, purpose: str) -> int:
    """A seed for one purpose, which tells nothing of `seed` or of its other uses."""
    return int.from_bytes(hashlib.sha256(seed.to_bytes(SEED_BYTES) + purpose.encode()).digest())
