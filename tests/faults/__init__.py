"""The fault run: people play real games while everything under them is broken, on loopback."""
