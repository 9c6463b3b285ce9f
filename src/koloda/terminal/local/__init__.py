"""A series at this keyboard, with no server."""
