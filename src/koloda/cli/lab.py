"""What `koloda simulate`, `koloda arena` and `koloda export` share."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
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


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    """Standard output is the report's, whether a bot prints from Python or from C."""
    sys.stdout.flush()
    with ExitStack() as stack:
        with suppress(OSError):
            kept = os.dup(1)
            stack.callback(os.close, kept)
            os.dup2(2, 1)
            stack.callback(os.dup2, kept, 1)
        stack.callback(sys.stdout.flush)
        with redirect_stdout(sys.stderr):
            yield
