"""Tests that hold what has been released. `write.py` says how their fixtures are made."""
