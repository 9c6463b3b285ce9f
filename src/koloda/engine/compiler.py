"""Compile a kernel for one game, or load it from the user's cache."""

import ctypes
import hashlib
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import platformdirs
from numba.core import event

from koloda.engine.jit import OPTIONS, record_type
from koloda.locales import Phrase

_PACKAGE = Path(__file__).parent.parent
_LAYERS = ("engine", "bots")  # whose kernels those of other folders call, besides the games'
_IMPORT = re.compile(rb"from koloda\.([\w.]+) import")  # its constants are compiled in too
_lock = threading.RLock()
_keep_alive: list[object] = []  # machine code is freed with its dispatcher


def _tell_a_terminal(message: Phrase) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(message.say(), file=sys.stderr, flush=True)


announce: Callable[[Phrase], None] = _tell_a_terminal  # told once a game, as compiling starts
_announced: set[str] = set()


@cache
def _sources_hash(layer: str, game: str | None) -> str:
    """Numba notices a change only in the file of the function called, not in its helpers."""
    starts = (_PACKAGE / "games").glob("*/__init__.py")
    declared = {path for path in starts if b"RULES" in path.read_bytes()}
    others = {path.parent for path in declared if game not in (None, path.parent.name)}
    layers = _LAYERS[: _LAYERS.index(layer) + 1] if layer in _LAYERS else (*_LAYERS, layer)
    paths = sorted(path for name in ("games", *layers) for path in _sources(name))
    sources = {path: path.read_bytes() for path in paths if path.parent not in others}
    kernels = {path for path, source in sources.items() if b"koloda.engine.jit" in source}
    imported = {name for path in kernels for name in _IMPORT.findall(sources[path])}
    digest = hashlib.sha256(numba.__version__.encode())
    for path, source in sources.items():
        if path in kernels or path in declared or _module_of(path) in imported:
            digest.update(source)
    return digest.hexdigest()[:16]


def _module_of(path: Path) -> bytes:
    return ".".join(path.relative_to(_PACKAGE).with_suffix("").parts).encode()


def _sources(layer: str) -> Iterable[Path]:
    return (_PACKAGE / layer).rglob("*.py")


def _layer_of(function: Any) -> str:
    """The folder of the package that it is in. One from outside may call anything in `bots`."""
    package, _, module = str(function.__module__).partition(".")
    return module.partition(".")[0] if package == _PACKAGE.name else _LAYERS[-1]


def _cache_folder(name: str, layer: str, game: str | None = None) -> Path | None:
    root = os.environ.get("KOLODA_CACHE_DIR") or platformdirs.user_cache_dir("koloda", False)
    folder = Path(root) / "kernels" / _sources_hash(layer, game) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, game: str | None) -> None:
        self.game = game

    def on_start(self, _: object) -> None:
        if self.game and self.game not in _announced:
            _announced.add(self.game)
            announce(Phrase("engine.compiling", game=Phrase(f"game.{self.game}")))

    def on_end(self, _: object) -> None:
        pass


def _numba_type(kind: type | None) -> Any:
    if kind is None:
        return numba.types.none
    return record_type(kind) if issubclass(kind, ctypes.Structure) else numba.int64


def _dispatcher(function: FunctionType, folder: Path | None, nogil: bool) -> Any:
    before = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)  # read once, as the dispatcher is made
    try:
        return numba.njit(
            function, cache=bool(folder), nogil=nogil, no_cfunc_wrapper=True, **OPTIONS
        )
    finally:
        numba.config.CACHE_DIR = before


def compile_kernel(
    function: Any, game: str | None, *arguments: type | None, nogil: bool = False
) -> Callable[..., int]:
    """`function` for arguments of these types: ctypes structures, `int` or None.

    The result skips Numba's dispatch, so it must be given exactly those types. Let go of the GIL
    only in a long call: taking it back from a busy thread costs milliseconds.
    """
    # A name and a folder of its own, or two processes compiling at once could swap their entries.
    own: Any = FunctionType(function.__code__, function.__globals__, function.__name__)
    own.__qualname__ = "_".join([game or "any", function.__name__, *map(_initial, arguments)])
    layer = _layer_of(function)
    signature = tuple(map(_numba_type, arguments))

    def compile_in(folder: Path | None) -> Callable[..., int]:
        dispatcher = _dispatcher(own, folder, nogil)
        _keep_alive.append(dispatcher)
        entry: Callable[..., int] = dispatcher.compile(signature)
        return entry

    with _lock, event.install_listener("numba:compile", _Announcer(game)):
        for _ in range(2):
            if not (folder := _cache_folder(own.__qualname__, layer, game)):
                break
            try:
                return compile_in(folder)
            except numba.core.errors.NumbaError:
                raise
            except Exception:  # a damaged cache, or a full disk
                shutil.rmtree(folder, ignore_errors=True)
        return compile_in(None)


def _initial(kind: type | None) -> str:
    return "n" if kind is None else "i" if kind is int else "r"
