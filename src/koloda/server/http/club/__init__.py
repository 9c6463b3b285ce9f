"""The club's routes. docs/club.md describes them."""
