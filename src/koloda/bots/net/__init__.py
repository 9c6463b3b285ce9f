"""The value nets of the Fool games, and the search that plays by them."""
