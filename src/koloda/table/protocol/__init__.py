"""Every message, as a typed struct. docs/protocol.md and web/protocol.d.ts are held to these."""

VERSION = 1
LARGEST = 4096  # bytes
DEEPEST = 16  # levels: far past any that a message has, and far short of the stack
LONGEST_NAME = 20
MOST_SEATS = 12
MOST_GIVEN = 10_000  # moves before a practice deal
