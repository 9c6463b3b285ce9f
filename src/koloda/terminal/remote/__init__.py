"""A seat at a server's table, as docs/protocol.md describes it."""
