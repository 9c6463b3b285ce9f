"""A live table: seats, waiting moves, clocks, bots and the fair deal. It knows no HTTP and no SQL.

A message goes one way: `protocol` decodes it, `core` applies it, `runtime` stores the change, and
`views` builds what each reader is shown. Only `runtime` waits for anything.

What needs Numba is imported inside functions, so a table can be shown while its game compiles.
"""
