"""A live table: seats, waiting moves, clocks, bots and the fair deal. It knows no HTTP and no SQL.

Importing it does not import Numba, so a table can be shown while its game still compiles.
"""
