"""Build the offline site."""
