"""What runs a table's core: one queue, its timer and its bots. It needs only an event loop."""
