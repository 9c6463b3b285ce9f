"""The backend in a browser: kernels are looked up in WebAssembly modules, and called by ctypes."""

import ctypes
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

MODULES = Path(__file__).parent / "kernels"  # `GAME.so`, and `GAME.search.so` once it is loaded
RAISED = -(2**63)  # what a kernel gives in place of an exception


def compiled_as(choose: Callable[..., Any], *, inline: bool = True) -> Callable[[F], F]:
    return lambda function: function


def _only_in_kernels(*arguments: object) -> Any:
    raise TypeError("only compiled code can call this")


def intrinsic(typed: Callable[..., Any]) -> Any:
    return _only_in_kernels


int64: Any = _only_in_kernels
uint64: Any = _only_in_kernels
float32: Any = _only_in_kernels


def symbol_of(function: Any, game: str | None, *arguments: type | None) -> str:
    """It spells out where each field lies, so a kernel never meets a record of another layout."""
    described = (function.__module__, *map(_describe, arguments))
    digest = hashlib.sha256(repr(described).encode()).hexdigest()[:12]
    return f"{game or 'any'}_{function.__name__}_{digest}"


def _describe(kind: type | None) -> object:
    if kind is None or not issubclass(kind, ctypes.Structure):
        return kind and kind.__name__
    fields = {name: getattr(kind, name) for name, *_ in kind._fields_}
    places = [(name, field.offset, field.size) for name, field in fields.items()]
    return kind.__name__, ctypes.sizeof(kind), places


@cache
def _open(module: Path) -> ctypes.CDLL:
    return ctypes.CDLL(str(module))


def _find(symbol: str, game: str | None) -> Any:
    for module in sorted(MODULES.glob(f"{game or 'any'}.*")):
        if found := getattr(_open(module), symbol, None):
            return found
    raise LookupError(f"no kernel {symbol}: not loaded, not built, or built for other layouts")


def compile_kernel(
    function: Any, game: str | None, *arguments: type | None, nogil: bool = False
) -> Callable[..., int]:
    """`function` as it was compiled for arguments of these types."""
    symbol = symbol_of(function, game, *arguments)
    entry = _find(symbol, game)
    entry.restype = ctypes.c_int64
    entry.argtypes = [_parameter(kind) for kind in arguments]

    def call(*values: object) -> int:
        if (answer := entry(*values)) == RAISED:
            raise RuntimeError(f"the kernel {symbol} raised an exception")
        return answer  # type: ignore[no-any-return]

    return call


def _parameter(kind: type | None) -> Any:
    if kind is None:
        return ctypes.c_void_p
    return ctypes.POINTER(kind) if issubclass(kind, ctypes.Structure) else ctypes.c_int64
