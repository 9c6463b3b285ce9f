"""Replays and puzzles as data for a board. It knows no HTTP."""
