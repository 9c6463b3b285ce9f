"""A live table: seats, waiting moves, clocks, bots and the fair deal. It knows no HTTP and no SQL.

What needs Numba is imported inside functions, so a table can be shown while its game compiles.
"""
