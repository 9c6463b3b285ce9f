"""Write a file whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """On Windows `tempfile` would try two billion names in a folder that forbids writing."""
    folder = parent / f".koloda-{secrets.token_hex(8)}"
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def draft_of(target: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty file, which takes the target's place once it is complete and on disk."""
    with scratch_folder(target.parent) as folder:
        draft = folder / "draft"
        draft.touch(mode)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
