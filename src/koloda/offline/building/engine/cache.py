"""The steps of a build are kept in the user's cache folder, each under a hash of its inputs."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from koloda.engine.compiler import cache_root

Files = dict[str, bytes]  # by name, with forward slashes

_SEAL = ".digest"


def digest(*inputs: str | bytes | Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for one in inputs:
        if isinstance(one, Mapping):
            one = digest(*(part for name in sorted(one) for part in (name, one[name])))
        total.update(hashlib.sha256(one.encode() if isinstance(one, str) else one).digest())
    return total.hexdigest()[:20]


def read_files(folder: Path) -> Files:
    found = (path for path in folder.rglob("*") if path.is_file())
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in found))


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@contextmanager
def work_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="koloda-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def cached(step: str, key: str, make: Callable[[], Files]) -> Files:
    """What `make` gives. A damaged entry is made again, and an unwritable cache is done without."""
    folder = cache_root() / "site" / f"{step}-{key}"
    with suppress(OSError):
        files = read_files(folder)
        if files.pop(_SEAL, b"") == digest(files).encode():
            return files
    files = make()
    with suppress(OSError):
        shutil.rmtree(folder, ignore_errors=True)
        write_files(folder, {**files, _SEAL: digest(files).encode()})
    return files
