"""What `koloda simulate` and `koloda arena` share."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Annotated

import typer

from koloda.cli.common import announce_compiling, tell

Dask = Annotated[str | None, typer.Option(metavar="ADDRESS", help="cli.lab.dask")]


@contextmanager
def executor_at(dask: str | None) -> Iterator[Executor | None]:
    """The cluster, if one is named. Whatever a run has to say goes to standard error."""
    from koloda.lab import workers
    from koloda.lab.cluster import dask_executor

    announce_compiling()
    before, workers.announce = workers.announce, tell
    try:
        if dask is None:
            yield None
        else:
            with dask_executor(dask) as executor:
                yield executor
    finally:
        workers.announce = before
