"""Koloda with no server: the Python side of the page's worker, and the site's builder."""
