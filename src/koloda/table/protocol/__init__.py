"""Every message, as a typed struct. docs/protocol.md and web/protocol.d.ts are held to these."""

VERSION = 1
LARGEST = 4096  # bytes
LARGEST_UPLOAD = 256 * 1024  # with a record
DEEPEST = 16  # levels: far past any that a message has, and far short of the stack
LONGEST_NAME = 20
MOST_SEATS = 12
CHARACTERS = 13  # of bots, at least one for each seat
MOST_GIVEN = 10_000  # moves before a practice deal
AGAIN = 1012  # the close code that asks a client to connect again


def close_code(refusal: str) -> int:
    """For a connection that ends with an error of this code."""
    return {"not_found": 4404, "too_fast": 4429, "unavailable": AGAIN}.get(refusal, 4400)
