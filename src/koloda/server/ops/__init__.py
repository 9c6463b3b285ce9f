"""Metrics, the log and garbage collection."""
