"""Exact play in the endings of the Fool games."""
