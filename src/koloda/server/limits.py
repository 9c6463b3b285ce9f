"""How much one client may ask of the server. docs/deployment.md explains each number."""

from dataclasses import dataclass

LARGEST_UPLOAD = 256 * 1024  # bytes


@dataclass(frozen=True)
class Limits:
    """A client is a token. Tokens cost nothing, so an address gets only `crowd` clients' worth."""

    crowd: int = 10
    tables: int = 100  # an hour
    uploads: int = 30  # a minute
    analysis: int = 120  # hints a minute; a review is twenty
