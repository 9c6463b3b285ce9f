"""The progress of a long run."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def progress_bar(title: str, total: int | None = None) -> Iterator[Callable[..., None] | None]:
    """On standard error, if a person is watching it. It appears once compiling is over."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
    task = bar.add_task(title, total=total)
    with ExitStack() as stack:

        def advance(done: int, total: int | None = None) -> None:
            bar.update(task, completed=done, total=total)
            if not bar.live.is_started:
                stack.enter_context(bar)

        yield advance
